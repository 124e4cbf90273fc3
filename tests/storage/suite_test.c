/* Storage, on SQLite and on a PostgreSQL of the test's own. An argument picks tests by a pattern.
 */
#include "storage/fixture.h"

int main(int argc, char **argv)
{
    if (argc > 1) {
        cmocka_set_test_filter(argv[1]);
    }
    fixture_start();
    int failed = 0;
    for (fixture_dialect = SQL_SQLITE; fixture_dialect <= SQL_POSTGRESQL; fixture_dialect++) {
        print_message("On %s:\n", fixture_dialect == SQL_SQLITE ? "SQLite" : "PostgreSQL");
        failed += run_account_tests() + run_ownership_tests() + run_placement_tests() +
                  run_instance_tests() + run_party_tests();
    }
    fixture_dialect = SQL_POSTGRESQL;
    failed += run_copying_tests() + run_race_tests() + run_postgresql_tests();
    fixture_stop();
    return failed > 0;
}
