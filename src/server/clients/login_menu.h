/* The questions that a MUD client answers before it plays: an account, a character and a class. */
#ifndef SERVER_CLIENTS_LOGIN_MENU_H
#define SERVER_CLIENTS_LOGIN_MENU_H

#include "server/clients/terminal.h"
#include "server/sessions/client.h"
#include "text/name.h"

struct login_menu {
    /* Its owner sets these, and zeroes the rest. */
    struct client *client;
    terminal *term;
    buffer *prose; /* where it writes */

    int question;
    char name[NAME_MAX_TYPED + 1];
    char password[PASSWORD_MAX_LENGTH + 1], new_password[PASSWORD_MAX_LENGTH + 1];
    const char *outcome; /* to be said if the request under way succeeds */
    stored_account account;
};

/* Asks the first question: for an account or, once signed in, for a character. */
void login_menu_restart(struct login_menu *menu);

void login_menu_answer(struct login_menu *menu, char *line);
void login_menu_show_account(struct login_menu *menu, const stored_account *account);

#endif
