fray_add_test(suite
    SOURCES accounts.c copying.c fixture.c instances.c ownership.c parties.c placement.c
        postgresql.c races.c
    LIBRARIES fray-server
    LABELS slow)
