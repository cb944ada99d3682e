#include "verify/report.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "engines/engine.h"
#include "support/output.h"

#define WIDEST_SHOWN 96
#define TALLEST_SHOWN 48
#define LONGEST_LIST 20

static void write_canvas(const struct canvas *canvas, const char *indent, FILE *out)
{
    for (int32_t y = 0; y < canvas->height; y++) {
        fputs(indent, out);
        for (int32_t x = 0; x < canvas->width; x++)
            fputc(canvas->pixels[y * canvas->width + x] ? '#' : '.', out);
        fputc('\n', out);
    }
}

static void show_canvas(const char *title, const struct canvas *canvas, FILE *out)
{
    fprintf(out, "\n%s, %d x %d:\n", title, canvas->width, canvas->height);
    if (canvas->width <= WIDEST_SHOWN && canvas->height <= TALLEST_SHOWN) {
        write_canvas(canvas, "  ", out);
        return;
    }
    size_t solid = 0;
    for (int32_t at = 0; at < canvas->width * canvas->height; at++)
        if (canvas->pixels[at] && solid++ < LONGEST_LIST)
            fprintf(out, "%s %d,%d", solid == 1 ? "  solid at" : "", at % canvas->width,
                    at / canvas->width);
    if (solid > LONGEST_LIST)
        fprintf(out, " and %zu more", solid - LONGEST_LIST);
    fputs(solid ? "\n" : "  all free\n", out);
}

static void write_rows(const struct trial *trial, size_t count, const char *indent, FILE *out)
{
    const struct kind *kind = trial->kind;
    const struct column *columns = kind->input_count ? kind->inputs : kind->answers;
    size_t width = kind->input_count ? kind->input_count : 2;
    for (size_t c = 0; c < width; c++)
        fprintf(out, "%s%s", c ? "," : indent, columns[c].name);
    fputc('\n', out);
    for (size_t i = 0; i < count; i++) {
        for (size_t c = 0; c < width; c++)
            fprintf(out, "%s%.9g", c ? "," : indent, trial->rows[i].value[c]);
        fputc('\n', out);
    }
}

static void show_edits(const struct trial *trial, FILE *out)
{
    fputs("\nEdits:\n", out);
    for (size_t k = 0; k < trial->edit_count; k++) {
        const struct edit *edit = &trial->edits[k];
        hm_box box = edit->box;
        fprintf(out, "  make %s ", edit->fill == HM_SOLID ? "solid" : "free");
        if (edit->shape == EDIT_DISC)
            fprintf(out, "the disc of radius %g at %g,%g", edit->r, edit->x, edit->y);
        else if (edit->shape == EDIT_BOX)
            fprintf(out, "the box of %d x %d at %d,%d", box.width, box.height, box.x, box.y);
        else
            fprintf(out, "the %s at %d,%d", edit->shape == EDIT_PIXEL ? "pixel" : "sprite", box.x,
                    box.y);
        fputs(edit->repair || k + 1 == trial->edit_count ? ", and repair\n" : "\n", out);
    }
}

static bool needs_sprite(const struct trial *trial)
{
    bool needed = trial->kind->uses_sprite;
    for (size_t k = 0; k < trial->edit_count; k++)
        needed |= trial->edits[k].shape == EDIT_SPRITE;
    return needed;
}

/* Saves a canvas, or the rows if that is NULL. */
static bool save(const char *folder, const char *name, const struct trial *trial,
                 const struct canvas *canvas, struct error *error)
{
    char path[PATH_MAX + 16];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    struct output output;
    if (!output_open(&output, path, error))
        return false;
    if (canvas)
        write_canvas(canvas, "", output.file);
    else
        write_rows(trial, trial->count, "", output.file);
    return output_close(&output, error);
}

static bool save_all(const char *wanted, const struct trial *trial, char folder[PATH_MAX],
                     struct error *error)
{
    const char *temporary = getenv("TMPDIR");
    if (wanted)
        snprintf(folder, PATH_MAX, "%s", wanted);
    else
        snprintf(folder, PATH_MAX, "%s/hitmask-verify-XXXXXX",
                 temporary && *temporary ? temporary : "/tmp");
    if (wanted ? mkdir(folder, 0777) != 0 && errno != EEXIST : !mkdtemp(folder))
        return fail(error, "%s: %s", folder, strerror(errno));
    return save(folder, "rows.csv", trial, NULL, error) &&
           (!trial->kind->uses_map || save(folder, "map.txt", trial, &trial->map, error)) &&
           (!needs_sprite(trial) || save(folder, "sprite.txt", trial, &trial->sprite, error));
}

/* Writes `before` as it is, then `word` as one word of a shell command, then `after`. */
static void write_word(const char *before, const char *word, const char *after, FILE *out)
{
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789/._+-";
    const char *quote = word[strspn(word, plain)] ? "'" : "";
    fprintf(out, "%s%s", before, quote);
    for (; *word; word++) {
        if (*word == '\'')
            fputs("'\\'", out);
        fputc(*word, out);
    }
    fprintf(out, "%s%s", quote, after);
}

static void write_crowd_options(const struct trial *trial, FILE *out)
{
    const hm_job *job = &trial->job;
    fprintf(out, " --policy %s --directions %d --corners %s --cell %d --ticks %u --seed %" PRIu64,
            policy_name(job->policy), job->directions,
            job->corners == HM_CORNERS_BLOCK ? "block" : "allow", job->cell, trial->ticks,
            job->seed);
    for (size_t k = 0; k < job->targets; k++)
        fprintf(out, " --target %d,%d", trial->target_x[k], trial->target_y[k]);
    fputs(job->exclusive ? " --exclusive --trace - --input" : " --trace - --input", out);
}

static void write_query_options(const struct trial *trial, FILE *out)
{
    const hm_job *job = &trial->job;
    bool sampled = job->method == HM_METHOD_RING || job->method == HM_METHOD_MARCH;
    if (job->method != HM_METHOD_EXACT)
        fprintf(out, " --method %s", method_name(job->method));
    if (sampled && trial->kind->has_directions)
        fprintf(out, " --samples %d", job->samples);
    if (job->method == HM_METHOD_MARCH)
        fprintf(out, " --step %.9g", job->step);
    if (trial->kind->uses_reach)
        fprintf(out, " --reach %.9g", job->reach);
    if (trial->kind->uses_map && job->outside == HM_SOLID)
        fputs(" --outside solid", out);
}

static void write_command(const struct verify_options *options, const struct trial *trial,
                          const struct path *path, const char *folder, FILE *out)
{
    bool agents = trial->kind->result == RESULT_STATE;
    write_word("  ", options->program, agents ? " run " : " query ", out);
    fputs(trial->kind->name, out);
    if (path->engine == &library_engine)
        fprintf(out, " --backend %s --index %s", hm_backend_name(path->backend),
                path->index ? "on" : "off");
    else if (path->engine == &classic_engine)
        fputs(" --backend classic", out);
    else
        write_word(" --plugin ", options->plugin_path, "", out);
    if (trial->kind->uses_map)
        write_word(" --map ", folder, "/map.txt", out);
    if (trial->kind->uses_sprite)
        write_word(" --sprite ", folder, "/sprite.txt", out);
    (agents ? write_crowd_options : write_query_options)(trial, out);
    write_word(" ", folder, "/rows.csv\n", out);
}

void report_failure(const struct verify_options *options, uint64_t number,
                    const struct trial *trial, const struct fault *fault, FILE *out)
{
    fprintf(out, "FAILED: %s on %s%s, in case %" PRIu64 "\n  %s\n", trial->kind->name,
            fault->path->name, fault->after_edits ? " after edits" : "", number, fault->text);
    if (trial->kind->uses_map)
        show_canvas("Map", &trial->map, out);
    if (needs_sprite(trial))
        show_canvas("Sprite", &trial->sprite, out);
    if (trial->edit_count)
        show_edits(trial, out);
    fputs(trial->count == 1 ? "\nRow:\n" : "\nRows:\n", out);
    write_rows(trial, trial->count < LONGEST_LIST ? trial->count : LONGEST_LIST, "  ", out);
    if (trial->count > LONGEST_LIST)
        fprintf(out, "  and %zu more\n", trial->count - LONGEST_LIST);
    if (trial->count > 1 && fault->row != NO_ROW)
        fprintf(out, "  The wrong one is row %zu, counted from 0.\n", fault->row);

    char folder[PATH_MAX];
    struct error error;
    if (save_all(options->folder, trial, folder, &error)) {
        fputs(fault->after_edits ? "\nAsk the map as it was before the edits:\n"
                                 : "\nAsk for the answers:\n",
              out);
        write_command(options, trial, fault->path, folder, out);
        if (fault->other != fault->path)
            write_command(options, trial, fault->other, folder, out);
    } else {
        warning("the failing case was not saved: %s", error.message);
    }
    write_word("\nReplay the check:\n  ", options->program, " verify", out);
    if (options->plugin)
        write_word(" --plugin ", options->plugin_path, "", out);
    fprintf(out, " --seed %" PRIu64 " --first-case %" PRIu64 " --cases 1\n", options->seed, number);
}
