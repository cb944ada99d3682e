#include "support/output.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/memory.h"

#define MOST_LINKS 40 /* in a row, as in Linux */

static struct ITEMS_OF(struct stat) inputs;

static struct {
    struct claim {
        const char *option, *destination; /* "-" for standard output */
    } * items;
    size_t count;
} claims;

static bool is_same_file(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static bool is_input(const char *path)
{
    struct stat file;
    if (stat(path, &file))
        return false;
    FOR_EACH (input, &inputs)
        if (is_same_file(input, &file))
            return true;
    return false;
}

void output_spare(const char *path)
{
    struct stat file;
    if (path && strcmp(path, "-") != 0 && !stat(path, &file) && S_ISREG(file.st_mode) &&
        !is_input(path))
        APPEND_OWNED(&inputs, file);
}

/* Whether `path` is another name for standard output, such as /dev/stdout, which the shell may
 * have opened for appending. */
static bool is_standard_output(const char *path)
{
    struct stat file, out;
    return !strcmp(path, "-") ||
           (!stat(path, &file) && !fstat(STDOUT_FILENO, &out) && is_same_file(&file, &out));
}

static const char *name_in_folder(const char *path)
{
    return strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
}

/* With its slash; empty for the working folder. */
static const char *folder_of(const char *path)
{
    return internf("%.*s", (int)(name_in_folder(path) - path), path);
}

/* The one name of the file that `path` leads to, whether or not that exists yet. */
static const char *destination(const char *path)
{
    char text[PATH_MAX];
    ssize_t length;
    for (int links = 0; links < MOST_LINKS && (length = readlink(path, text, sizeof text)) > 0;
         links++)
        path = internf("%s%.*s", *text == '/' ? "" : folder_of(path), (int)length, text);
    if (!realpath(internf("%s.", folder_of(path)), text))
        return intern(path);
    return internf("%s/%s", text, name_in_folder(path));
}

bool output_would_replace(const char *path)
{
    struct stat file;
    return path && !is_standard_output(path) && !stat(path, &file) && S_ISREG(file.st_mode) &&
           file.st_size;
}

const char *output_beside(const char *path)
{
    const char *name = name_in_folder(path);
    const char *dot = strrchr(name, '.'), *ending = dot && dot > name ? dot : strchr(name, 0);
    const char *beside = internf("%.*s.partial%s", (int)(ending - path), path, ending);
    for (int number = 2; !access(beside, F_OK); number++)
        beside = internf("%.*s.partial-%d%s", (int)(ending - path), path, number, ending);
    return beside;
}

static bool cannot_write(const char *name, struct error *error)
{
    return fail(error, "%s: cannot write: %s", name, strerror(errno ? errno : EIO));
}

static mode_t new_file_mode(void)
{
    mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

/* Opens a new file in the folder of the one that it will replace. */
static FILE *open_beside(struct output *output, const struct stat *older)
{
    output->path = destination(output->name);
    if (older && access(output->path, W_OK))
        return NULL;
    SCOPED_BLOCK char *name = or_exit(strdup(textf("%s.hitmask-XXXXXX", folder_of(output->path))));
    int descriptor = mkstemp(name);
    if (descriptor < 0)
        return NULL;
    output->temporary = intern(name);
    fchmod(descriptor, older ? older->st_mode & 0777 : new_file_mode());
    FILE *file = fdopen(descriptor, "wb");
    if (!file)
        close(descriptor);
    return file;
}

bool output_open(struct output *output, const char *path, struct error *error)
{
    *output = (struct output){.name = path};
    struct stat older;
    if (!*path)
        return fail(error, "an output file's name is empty");
    if (is_standard_output(path))
        *output = (struct output){.file = stdout, .name = "standard output"};
    else if (is_input(path))
        return fail(error, "%s: this file is an input, so it is not replaced", path);
    else if (!stat(path, &older))
        output->file = S_ISREG(older.st_mode) ? open_beside(output, &older) : fopen(path, "wb");
    else if (errno == ENOENT)
        output->file = open_beside(output, NULL);
    if (output->file)
        return true;
    cannot_write(path, error);
    output_discard(output);
    return false;
}

bool output_close(struct output *output, struct error *error)
{
    FILE *file = output->file;
    output->file = NULL;
    bool written = !fflush(file) && !ferror(file) && (!output->temporary || !fsync(fileno(file)));
    int cause = errno;
    if (file != stdout && fclose(file))
        written = false;
    else
        errno = cause;
    if (written && output->temporary && !rename(output->temporary, output->path))
        output->temporary = NULL;
    bool done = (written && !output->temporary) || cannot_write(output->name, error);
    output_discard(output);
    return done;
}

bool output_flush(struct error *error)
{
    return (!fflush(stdout) && !ferror(stdout)) || cannot_write("standard output", error);
}

void output_discard(struct output *output)
{
    if (output->file && output->file != stdout)
        fclose(output->file);
    if (output->temporary)
        unlink(output->temporary);
    *output = (struct output){0};
}

bool output_claim(const char *option, const char *path, struct error *error)
{
    if (!path)
        return true;
    struct claim claim = {option, is_standard_output(path) ? intern("-") : destination(path)};
    FOR_EACH (other, &claims)
        if (other->destination == claim.destination && !same_text(other->option, option))
            return fail(error, "--%s and --%s both name %s", other->option, option, path);
    APPEND_OWNED(&claims, claim);
    struct stat file;
    if (!stat(path, &file) && S_ISFIFO(file.st_mode))
        return true; /* its reader would take a trial opening for the whole output */
    SCOPED(output_discard) struct output output;
    return output_open(&output, path, error);
}

bool output_stdout_is_claimed(void)
{
    FOR_EACH (claim, &claims)
        if (claim->destination == intern("-"))
            return true;
    return false;
}
