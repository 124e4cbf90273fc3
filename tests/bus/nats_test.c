/* The real bus, on a nats-server that each test starts on loopback. */
#include "support/test.h"

#include "memory/heap.h"
#include "server/base/clock.h"
#include "server/bus/bus.h"
#include "server/bus/nats_address.h"
#include "support/files.h"

#include <fcntl.h>
#include <netinet/in.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#define PASSWORD "s3cret,@/"
#define TLS "tls { cert_file: cert.pem, key_file: key.pem, ca_file: cert.pem, verify: true }\n"
#define USER "authorization { user: ana, password: '" PASSWORD "' }\n"

static const double patience = 60;

static char folder[] = "/tmp/fray-nats-XXXXXX";
static int port;
static pid_t server;
static mailbox inbox;
static buffer url, logged;

static struct sockaddr_in loopback(void)
{
    return (struct sockaddr_in){.sin_family = AF_INET,
                                .sin_port = htons((uint16_t)port),
                                .sin_addr = {htonl(INADDR_LOOPBACK)}};
}

static void choose_port(void)
{
    port = 0;
    struct sockaddr_in address = loopback();
    socklen_t size = sizeof address;
    int probe = socket(AF_INET, SOCK_STREAM, 0);
    assert_int_equal(bind(probe, (struct sockaddr *)&address, size), 0);
    assert_int_equal(getsockname(probe, (struct sockaddr *)&address, &size), 0);
    port = ntohs(address.sin_port);
    close(probe);
}

static bool is_listening(void)
{
    struct sockaddr_in address = loopback();
    int probe = socket(AF_INET, SOCK_STREAM, 0);
    bool is_open = connect(probe, (struct sockaddr *)&address, sizeof address) == 0;
    close(probe);
    return is_open;
}

static pid_t spawn(char *const arguments[])
{
    pid_t child = fork();
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        dup2(open("/dev/null", O_WRONLY), STDERR_FILENO);
        execvp(arguments[0], arguments);
        _exit(EXIT_FAILURE);
    }
    assert_true(child > 0);
    return child;
}

static void run(char *const arguments[])
{
    int status = 0;
    waitpid(spawn(arguments), &status, 0);
    assert_int_equal(status, 0);
}

static void start_server(const char *settings)
{
    if (access(NATS_SERVER, X_OK) != 0) {
        skip();
    }
    buffer text = {0};
    buffer_print(&text, "listen: 127.0.0.1:%d\n%s", port, settings);
    file_replace("nats.conf", text.data, text.size);
    buffer_free(&text);
    server = spawn((char *[]){NATS_SERVER, "-c", "nats.conf", NULL});
    for (double limit = clock_now() + patience; !is_listening(); clock_sleep(0.005)) {
        assert_true(clock_now() < limit);
    }
}

static int kill_server(void **state)
{
    (void)state;
    if (server > 0) {
        kill(server, SIGKILL);
        waitpid(server, NULL, 0);
    }
    server = 0;
    return 0;
}

/* `start` is the URL up to its port. What it logs is left in `logged`. */
static struct bus *open_bus(server_options options, const char *start)
{
    url.size = logged.size = 0;
    buffer_print(&url, "%s:%d", start, port);
    options.nats_url = buffer_text(&url);
    int terminal = dup(STDERR_FILENO);
    int file = open("log", O_WRONLY | O_CREAT | O_TRUNC, 0600);
    dup2(file, STDERR_FILENO);
    struct bus *bus = bus_open(&options, "test", &inbox);
    dup2(terminal, STDERR_FILENO);
    close(terminal);
    close(file);
    file_append(&logged, "log");
    return bus;
}

static void expect_refusal(server_options options, const char *start, const char *reason)
{
    assert_null(open_bus(options, start));
    const char *text = buffer_text(&logged);
    if (strstr(text, reason) == NULL || strstr(text, "NATS") == NULL || strstr(text, "s3c")) {
        fail_msg("expected `%s` and no secret in: %s", reason, text);
    }
}

static void publish(struct bus *bus, node_id to, size_t size, uint8_t fill)
{
    queue one = {0};
    bus_message *message = heap_zeroed(1, sizeof *message + size);
    message->to = to;
    message->size = size;
    memset(message->bytes, fill, size);
    queue_push(&one, &message->link);
    bus_publish(bus, &one);
}

/* Publishes the largest message to itself until one comes back whole. */
static void expect_echo(struct bus *bus, node_id self)
{
    static uint8_t fill;
    fill++;
    bool has_echo = false;
    for (double limit = clock_now() + patience; !has_echo;) {
        assert_true(clock_now() < limit);
        publish(bus, self, BUS_MAX_MESSAGE, fill);
        clock_sleep(0.02);
        queue arrived = mailbox_collect(&inbox);
        for (bus_message *each = NULL; (each = queue_pop(&arrived)) != NULL; free(each)) {
            assert_int_equal(each->size, BUS_MAX_MESSAGE);
            has_echo |= each->bytes[0] == fill && each->bytes[BUS_MAX_MESSAGE - 1] == fill;
        }
    }
}

static void expect_to_work(server_options options, const char *start)
{
    struct bus *bus = open_bus(options, start);
    if (bus == NULL) {
        fail_msg("%s", buffer_text(&logged));
    }
    bus_listen(bus, 1);
    expect_echo(bus, 1);
    bus_close(bus);
}

static const server_options plain;
static const server_options certified = {
    .nats_ca = "cert.pem", .nats_cert = "cert.pem", .nats_key = "key.pem"};

TEST(outlasts_restarts_with_tls_and_a_password)
{
    start_server(TLS USER);
    struct bus *bus = open_bus(certified, "tls://ana:s3cret,%40/@localhost");
    assert_non_null(bus);
    bus_listen(bus, 1);
    expect_echo(bus, 1);

    kill_server(NULL);
    start_server(TLS "authorization { user: someone, password: else }\n");
    clock_sleep(0.8); /* long enough to be turned away twice, after which libnats would give up */
    kill_server(NULL);
    start_server(TLS USER);
    expect_echo(bus, 1);
    bus_listen(bus, 2);
    expect_echo(bus, 2);
    bus_close(bus);
}

TEST(goes_on_while_the_server_is_frozen)
{
    start_server("");
    struct bus *bus = open_bus(plain, "nats://127.0.0.1");
    assert_non_null(bus);
    bus_listen(bus, 1);
    expect_echo(bus, 1);
    kill(server, SIGSTOP);
    for (int i = 0; i < 200; i++) { /* far more than the sockets hold */
        publish(bus, 2, BUS_MAX_MESSAGE, 0);
    }
    kill(server, SIGCONT);
    expect_echo(bus, 1);
    bus_close(bus);
}

TEST(takes_secrets_from_the_environment)
{
    start_server(USER);
    setenv("NATS_PASSWORD", PASSWORD, true);
    expect_to_work(plain, "nats://ana@127.0.0.1");
    setenv("NATS_USER", "ana", true);
    expect_to_work(plain, "nats://127.0.0.1");
    unsetenv("NATS_USER");
    unsetenv("NATS_PASSWORD");

    kill_server(NULL);
    start_server("authorization { token: s3cret }\n");
    expect_to_work(plain, "nats://s3cret@127.0.0.1");
    setenv("NATS_TOKEN", "s3cret", true);
    expect_to_work(plain, "nats://127.0.0.1");
    unsetenv("NATS_TOKEN");
}

TEST(says_why_it_cannot_connect)
{
    expect_refusal(plain, "nats://ana:s3cret@127.0.0.1", "nothing accepts connections");
    assert_non_null(strstr(buffer_text(&logged), "at 127.0.0.1:"));
    expect_refusal(plain, "http://ana:s3cret@127.0.0.1", "must begin with nats://");
    expect_refusal(plain, "nats://ana:s3cret", "must be like");
    expect_refusal((server_options){.nats_ca = "none"}, "nats://127.0.0.1", "--nats-ca");
    expect_refusal((server_options){.nats_cert = "cert.pem"}, "nats://127.0.0.1", "--nats-key");
    expect_refusal((server_options){.nats_ca = "log"}, "nats://127.0.0.1", "cannot use the files");

    start_server(TLS USER);
    expect_refusal(certified, "nats://ana:s3cond@localhost", "Authorization Violation");
    expect_refusal(plain, "nats://ana:s3cret@localhost", "certificate");
    kill_server(NULL);

    start_server("max_payload: 1024\n");
    expect_refusal(plain, "nats://127.0.0.1", "max_payload");
    expect_refusal(plain, "tls://127.0.0.1", "ecure");
}

static void expect_address(const char *text, const char *servers, const char *user,
                           const char *password)
{
    nats_address address = {0};
    assert_null(nats_address_read(&address, text));
    assert_string_equal(buffer_text(&address.servers), servers);
    assert_string_equal(buffer_text(&address.user), user);
    assert_string_equal(buffer_text(&address.password), password);
    nats_address_free(&address);
}

TEST(reads_addresses)
{
    expect_address("nats://a", "a", "", "");
    expect_address("NATS://[::1]:4222/", "[::1]:4222", "", "");
    expect_address("nats://u:p:@,%2f%zz%4@a:1", "a:1", "u", "p:@,/%zz%4");
    expect_address("tls://u:p@a:1, tls://u:p@b:2,tls://c", "a:1,b:2,c", "u", "p");
    static const char *const wrong[] = {"",          "a:4222",         "nats://",   "nats://u:p",
                                        "nats://a:", "nats://a:99999", "nats://a,b"};
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        nats_address address = {0};
        assert_non_null(nats_address_read(&address, wrong[i]));
        nats_address_free(&address);
    }
}

static int set_up(void **state)
{
    (void)state;
    signal(SIGPIPE, SIG_IGN);
    mailbox_open(&inbox, NULL, NULL);
    assert_true(mkdtemp(folder) != NULL && chdir(folder) == 0);
    run((char *[]){"openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt",
                   "ec_paramgen_curve:prime256v1", "-nodes", "-subj", "/CN=localhost", "-addext",
                   "subjectAltName=DNS:localhost,IP:127.0.0.1", "-keyout", "key.pem", "-out",
                   "cert.pem", NULL});
    choose_port();
    return 0;
}

static int tear_down(void **state)
{
    (void)state;
    run((char *[]){"rm", "-r", folder, NULL});
    queue unread = mailbox_collect(&inbox);
    queue_free(&unread);
    return 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_addresses),
        cmocka_unit_test_teardown(outlasts_restarts_with_tls_and_a_password, kill_server),
        cmocka_unit_test_teardown(goes_on_while_the_server_is_frozen, kill_server),
        cmocka_unit_test_teardown(takes_secrets_from_the_environment, kill_server),
        cmocka_unit_test_teardown(says_why_it_cannot_connect, kill_server),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
