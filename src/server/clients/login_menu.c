/* Each question is a prompt, and a function that takes its answer. */
#include "server/clients/login_menu.h"

#include "fray/defs.h"
#include "server/base/prose.h"
#include "server/sessions/account.h"
#include "server/sessions/login.h"
#include "server/sessions/session.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef enum question_id {
    ASKING_ACCOUNT,
    ASKING_PASSWORD,
    ASKING_NEW_ACCOUNT,
    ASKING_CURRENT_PASSWORD,
    ASKING_NEW_PASSWORD,
    ASKING_PASSWORD_AGAIN,
    ASKING_CHARACTER,
    ASKING_CLASS,
    ASKING_PASSWORD_TO_DELETE
} question_id;

static void ask(struct login_menu *menu, question_id question);

static const fray_defs *defs_of(const struct login_menu *menu)
{
    return menu->client->sessions->zones->content->defs;
}

/* While a request is under way, nothing is asked. */
static void await_answer(struct login_menu *menu, const char *outcome)
{
    menu->outcome = outcome;
    terminal_hide_input(menu->term, false);
    terminal_set_prompt(menu->term, "");
}

static void forget_passwords(struct login_menu *menu)
{
    sodium_memzero(menu->password, sizeof menu->password);
    sodium_memzero(menu->new_password, sizeof menu->new_password);
}

/* If there is a problem, says it and returns false. */
static bool is_acceptable(struct login_menu *menu, const char *problem)
{
    if (problem != NULL) {
        prose_line(menu->prose, PROSE_WARNING, "%s", problem);
    }
    return problem == NULL;
}

static void keep_name(struct login_menu *menu, const char *name)
{
    snprintf(menu->name, sizeof menu->name, "%s", strlen(name) <= NAME_MAX_TYPED ? name : "");
}

static bool keep_new_name(struct login_menu *menu, const char *name)
{
    keep_name(menu, name);
    return is_acceptable(menu, name_problem(name));
}

/* Characters. */

static void play(struct login_menu *menu, const char *class_id, Fray__PlayMode mode)
{
    await_answer(menu, NULL);
    login_play(menu->client, menu->name, class_id, mode);
}

static void play_new(struct login_menu *menu)
{
    if (fray_defs_count(defs_of(menu), FRAY_KIND_CLASS) > 1) {
        ask(menu, ASKING_CLASS);
    } else {
        play(menu, "", FRAY__PLAY_MODE__PLAY_MODE_CREATE);
    }
}

static void answer_class(struct login_menu *menu, char *line)
{
    const fray_defs *defs = defs_of(menu);
    const char *wanted = text_trim(line);
    for (fray_def i = 1; i <= fray_defs_count(defs, FRAY_KIND_CLASS); i++) {
        const char *id = fray_defs_id(defs, FRAY_KIND_CLASS, i);
        if (strtoul(wanted, NULL, 10) == i || fray_id_compare(id, wanted) == 0 ||
            fray_id_compare(fray_defs_name(defs, FRAY_KIND_CLASS, i), wanted) == 0) {
            play(menu, id, FRAY__PLAY_MODE__PLAY_MODE_CREATE);
            return;
        }
    }
    prose_line(menu->prose, PROSE_WARNING, "Type a class's name or number.");
}

/* Takes one of the account's characters by its name or number. False if it is neither. */
static bool keep_listed_name(struct login_menu *menu, const char *wanted)
{
    for (size_t i = 0; i < menu->account.character_count; i++) {
        const char *known = menu->account.characters[i].name;
        bool is_numbered = strtoul(wanted, NULL, 10) == i + 1;
        if (is_numbered || name_is_same(known, wanted)) {
            keep_name(menu, is_numbered ? known : wanted);
            return true;
        }
    }
    return false;
}

static void answer_password_to_delete(struct login_menu *menu, char *line)
{
    await_answer(menu, "The character is deleted.");
    account_delete_character(menu->client, menu->name, line);
}

static void list_account_commands(struct login_menu *menu)
{
    prose_line(menu->prose, PROSE_DETAIL, "You can also type /password, /delete NAME or /signout.");
}

/* These begin with a slash, which no name can. */
static void run_account_command(struct login_menu *menu, char *line)
{
    const char *word = text_take_word(&line);
    if (strcasecmp(word, "/password") == 0) {
        ask(menu, ASKING_CURRENT_PASSWORD);
    } else if (strcasecmp(word, "/signout") == 0) {
        account_sign_out(menu->client);
    } else if (strcasecmp(word, "/delete") != 0) {
        list_account_commands(menu);
    } else if (keep_listed_name(menu, line)) {
        ask(menu, ASKING_PASSWORD_TO_DELETE);
    } else {
        prose_line(menu->prose, PROSE_WARNING, "You have no character of that name.");
    }
}

static void answer_character(struct login_menu *menu, char *line)
{
    char *wanted = text_trim(line);
    if (wanted[0] == '/') {
        run_account_command(menu, wanted);
    } else if (keep_listed_name(menu, wanted)) {
        play(menu, "", FRAY__PLAY_MODE__PLAY_MODE_EXISTING);
    } else if (keep_new_name(menu, wanted)) {
        play_new(menu);
    }
}

/* Accounts. */

static void answer_new_account(struct login_menu *menu, char *line)
{
    ask(menu, keep_new_name(menu, text_trim(line)) ? ASKING_NEW_PASSWORD : ASKING_ACCOUNT);
}

static void answer_account(struct login_menu *menu, char *line)
{
    const char *word = text_take_word(&line);
    menu->name[0] = '\0';
    if (strcasecmp(word, "guest") == 0) {
        if (line[0] == '\0' || keep_new_name(menu, line)) {
            play_new(menu);
        }
    } else if (strcasecmp(word, "new") == 0 && line[0] == '\0') {
        ask(menu, ASKING_NEW_ACCOUNT);
    } else if (strcasecmp(word, "new") == 0) {
        answer_new_account(menu, line);
    } else if (word[0] != '\0') {
        keep_name(menu, word);
        ask(menu, ASKING_PASSWORD);
    }
}

static void answer_password(struct login_menu *menu, char *line)
{
    await_answer(menu, NULL);
    account_sign_in(menu->client, menu->name, line);
}

static void answer_current_password(struct login_menu *menu, char *line)
{
    bool is_password = is_acceptable(menu, password_problem(line));
    snprintf(menu->password, sizeof menu->password, "%s", is_password ? line : "");
    ask(menu, is_password ? ASKING_NEW_PASSWORD : ASKING_CHARACTER);
}

static void answer_new_password(struct login_menu *menu, char *line)
{
    if (is_acceptable(menu, password_problem(line))) {
        snprintf(menu->new_password, sizeof menu->new_password, "%s", line);
        ask(menu, ASKING_PASSWORD_AGAIN);
    }
}

static void answer_password_again(struct login_menu *menu, char *line)
{
    if (strcmp(line, menu->new_password) != 0) {
        prose_line(menu->prose, PROSE_WARNING, "Those differ.");
        ask(menu, ASKING_NEW_PASSWORD);
        return;
    }
    if (menu->client->account == 0) {
        await_answer(menu, NULL);
        account_create(menu->client, menu->name, line);
    } else {
        await_answer(menu, "Your password is changed.");
        account_change_password(menu->client, menu->password, line);
    }
    forget_passwords(menu);
}

/* Asking. */

static const struct {
    const char *prompt;
    void (*answer)(struct login_menu *menu, char *line);
    bool is_secret;
} questions[] = {
    [ASKING_ACCOUNT] = {"Account name, \"new\" or \"guest\": ", answer_account, false},
    [ASKING_PASSWORD] = {"Password: ", answer_password, true},
    [ASKING_NEW_ACCOUNT] = {"Name for the new account: ", answer_new_account, false},
    [ASKING_CURRENT_PASSWORD] = {"Your current password: ", answer_current_password, true},
    [ASKING_NEW_PASSWORD] = {"Choose a password: ", answer_new_password, true},
    [ASKING_PASSWORD_AGAIN] = {"The password again: ", answer_password_again, true},
    [ASKING_CHARACTER] = {"Character to play, or a new one's name: ", answer_character, false},
    [ASKING_CLASS] = {"Class: ", answer_class, false},
    [ASKING_PASSWORD_TO_DELETE] = {"Password: ", answer_password_to_delete, true},
};

static void list_classes(struct login_menu *menu)
{
    const fray_defs *defs = defs_of(menu);
    for (fray_def i = 1; i <= fray_defs_count(defs, FRAY_KIND_CLASS); i++) {
        const char *description = fray_defs_class(defs, i)->description;
        prose_add(menu->prose, PROSE_HELP, "  %u. %s", i, fray_defs_name(defs, FRAY_KIND_CLASS, i));
        prose_line(menu->prose, PROSE_PLAIN, "%s%s", description == NULL ? "" : ": ",
                   description == NULL ? "" : description);
    }
}

static void list_characters(struct login_menu *menu)
{
    for (size_t i = 0; i < menu->account.character_count; i++) {
        const character_label *label = &menu->account.characters[i];
        prose_add(menu->prose, PROSE_HELP, "  %zu. %s", i + 1, label->name);
        prose_line(menu->prose, PROSE_DETAIL, " %s", label->class_id);
    }
    list_account_commands(menu);
}

static void ask(struct login_menu *menu, question_id question)
{
    bool lacks_guests = question == ASKING_ACCOUNT && menu->client->sessions->options->no_guests;
    menu->question = (int)question;
    if (question == ASKING_CLASS) {
        list_classes(menu);
    } else if (question == ASKING_CHARACTER) {
        list_characters(menu);
    } else if (question == ASKING_PASSWORD_TO_DELETE) {
        prose_line(menu->prose, PROSE_WARNING, "This deletes %s for good.", menu->name);
    }
    terminal_hide_input(menu->term, questions[question].is_secret);
    terminal_set_prompt(menu->term,
                        lacks_guests ? "Account name or \"new\": " : questions[question].prompt);
}

void login_menu_restart(struct login_menu *menu)
{
    menu->outcome = NULL;
    ask(menu, menu->client->account == 0 ? ASKING_ACCOUNT : ASKING_CHARACTER);
}

void login_menu_answer(struct login_menu *menu, char *line)
{
    questions[menu->question].answer(menu, line);
}

void login_menu_show_account(struct login_menu *menu, const stored_account *account)
{
    menu->account = *account;
    if (menu->outcome != NULL) {
        prose_line(menu->prose, PROSE_HELP, "%s", menu->outcome);
    } else {
        prose_line(menu->prose, PROSE_PLAIN, "Hello, %s.", account->name);
    }
    login_menu_restart(menu);
}
