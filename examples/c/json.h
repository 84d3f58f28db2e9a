/* A JSON reader just large enough for stochcheck's test vectors. Strings keep their escapes. */

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Json {
    const char *key;    /* if this is a member of an object */
    const char *text;   /* if this is a string */
    double number;      /* of a number, a boolean, or the strings "inf", "-inf" and "nan" */
    struct Json *first; /* the members of an array or an object */
    struct Json *next;
} Json;

static void fail(const char *problem, const char *detail) {
    fprintf(stderr, "%s %.200s\n", problem, detail);
    exit(2);
}

static void *zeroed(size_t count, size_t size) {
    void *memory = calloc(count + 1, size);
    if (!memory) fail("out of", "memory");
    return memory;
}

/* The next character that is not a space or a separator. */
static char json_peek(char **at) {
    *at += strspn(*at, " \t\r\n,:");
    if (!**at) fail("the JSON ends", "early");
    return **at;
}

static const char *json_string(char **at) {
    char *start = ++*at;
    for (; **at != '"'; ++*at) {
        if (**at == '\\') ++*at;
        if (!**at) fail("the JSON ends", "inside a string");
    }
    *(*at)++ = '\0';
    return start;
}

static Json *json_parse(char **at) {
    Json *value = zeroed(0, sizeof *value), **last = &value->first;
    char opening = json_peek(at), *start = *at;
    if (opening == '[' || opening == '{') {
        for (++*at; json_peek(at) != (opening == '[' ? ']' : '}'); last = &(*last)->next) {
            const char *key = opening == '{' ? json_string(at) : NULL;
            *last = json_parse(at);
            (*last)->key = key;
        }
        ++*at;
    } else if (opening == '"') {
        value->text = json_string(at);
        value->number = strtod(value->text, NULL);
    } else if (isalpha((unsigned char)opening)) {
        value->number = opening == 't';
        while (isalpha((unsigned char)**at)) ++*at;
    } else {
        value->number = strtod(start, at);
        if (*at == start) fail("malformed JSON at", start);
    }
    return value;
}

/* The document in a file. It stays in memory until the program ends. */
static Json *json_read(const char *path) {
    FILE *file = fopen(path, "rb");
    long size = file && !fseek(file, 0, SEEK_END) ? ftell(file) : -1;
    if (size < 0) fail("cannot read", path);
    char *text = zeroed(size, 1);
    rewind(file);
    if (fread(text, 1, size, file) != (size_t)size) fail("cannot read", path);
    fclose(file);
    return json_parse(&text);
}

static const Json *json_get(const Json *object, const char *key) {
    const Json *member = object->first;
    while (member && !(member->key && !strcmp(member->key, key))) member = member->next;
    if (!member) fail("the JSON lacks the key", key);
    return member;
}

/* A new C array with the `count` numbers of a JSON one. */
static double *json_numbers(const Json *array, int count) {
    double *numbers = zeroed(count, sizeof *numbers);
    const Json *entry = array->first;
    for (int i = 0; i < count; i++, entry = entry->next) {
        if (!entry) fail("too few entries in", array->key);
        numbers[i] = entry->number;
    }
    return numbers;
}
