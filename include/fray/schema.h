/*
 * The def structs, described as data. The core checks and converts definitions by these tables,
 * and a loader, an editor or a reference generator that reads them cannot drift from it.
 */
#ifndef FRAY_SCHEMA_H
#define FRAY_SCHEMA_H

#include "fray/types.h"

FRAY_BEGIN_DECLS

typedef enum fray_field_type {
    FRAY_FIELD_BOOL,    /* bool */
    FRAY_FIELD_INTEGER, /* int32_t */
    FRAY_FIELD_NUMBER,  /* double */
    FRAY_FIELD_SECONDS, /* double */
    FRAY_FIELD_LENGTH,  /* double, in tiles */
    FRAY_FIELD_ENUM,    /* an enumeration, the size of an int; see `choices` */
    FRAY_FIELD_TEXT,    /* const char *, as are the next four */
    FRAY_FIELD_NAME,    /* text that compares as an id does: a faction, a group, a stat */
    FRAY_FIELD_REF,     /* the id of a definition of `kind` */
    FRAY_FIELD_CONDITION,
    FRAY_FIELD_ACTION,
    FRAY_FIELD_STRUCT, /* a pointer to one struct of `schema`, or null */
    FRAY_FIELD_CUSTOM  /* always a list, of fray_custom, written as a free table */
} fray_field_type;

enum {
    /* The member points to an array of the type (of the structs themselves, for a struct), and
     * its size_t count is at `count_offset`. */
    FRAY_FIELD_LIST = 1 << 0,
    /* A list of structs that is written as a table: each key is its entry's first field. */
    FRAY_FIELD_KEYED = 1 << 1,
    FRAY_FIELD_REQUIRED = 1 << 2,
    /* A number that may be FRAY_UNSET, which is then its default. Content leaves it out instead. */
    FRAY_FIELD_OPTIONAL = 1 << 3,
    /* Not a content key: a loader fills it by other means (ids, a zone's size, dialogue nodes). */
    FRAY_FIELD_IMPLICIT = 1 << 4,
    /*
     * On a number: a formula may stand in its place, in the struct's list of `formulas`.
     * On a condition: it gives a number, and not a truth.
     */
    FRAY_FIELD_FORMULA = 1 << 5
};

/*
 * A table of choices ends with a null name. The first name for a value is canonical; later ones are
 * aliases.
 */
typedef struct fray_choice {
    const char *name;
    int value;
} fray_choice;

typedef struct fray_schema fray_schema;

typedef struct fray_field {
    const char *key;
    const char *doc;
    fray_field_type type;
    uint32_t flags;
    size_t offset;
    size_t count_offset;
    double min, max; /* for numbers; both are allowed */
    const fray_choice *choices;
    const fray_schema *schema;
    fray_kind kind;
    /* If non-zero, a bit mask over the values of the schema's `variant` field. The key applies, and
     * can be required, only when the bit for that value is set. */
    uint64_t only_for;
} fray_field;

struct fray_schema {
    const char *name;
    const char *doc;
    size_t size;
    const void *defaults; /* a struct to start from */
    size_t field_count;
    bool is_sized;         /* the struct begins with `struct_size` */
    bool is_positional;    /* written as an array of its fields in order: [5, 5] */
    const char *shorthand; /* the key that a bare value stands for, or null */
    const char *variant;   /* the key of the enumeration that `only_for` refers to, or null */
};

/* Null for an unknown kind. */
FRAY_API const fray_schema *fray_schema_of(fray_kind kind);

/* Null past the last. */
FRAY_API const fray_field *fray_schema_field(const fray_schema *schema, size_t index);

/* How many entries that field may have, if it is a list or a table; otherwise 0. */
FRAY_API size_t fray_schema_max_entries(const fray_schema *schema, size_t index);

FRAY_END_DECLS

#endif
