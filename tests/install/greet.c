/* Succeeds if an installed libfray-client makes its first message. */
#include <fray/client.h>

int main(void)
{
    fray_client_def def = fray_client_defaults();
    fray_client *client = NULL;
    size_t size = 0;
    if (fray_client_create(&def, &client) == FRAY_OK && fray_client_opened(client) == FRAY_OK) {
        fray_client_next_packet(client, &size);
    }
    fray_client_destroy(client);
    return size > 0 ? 0 : 1;
}
