#include "run/verify/verify.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "engines/engine.h"
#include "support/output.h"
#include "support/words.h"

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

static void write_rows(const struct scenario *scenario, size_t count, const char *indent, FILE *out)
{
    size_t width;
    const struct column *columns = scenario_columns(scenario, &width);
    char text[NUMBER_ROOM];
    for (size_t c = 0; c < width; c++)
        fprintf(out, "%s%s", c ? "," : indent, columns[c].name);
    fputc('\n', out);
    for (size_t i = 0; i < count; i++) {
        for (size_t c = 0; c < width; c++)
            fprintf(out, "%s%s", c ? "," : indent, spell_float(scenario->rows[i].value[c], text));
        fputc('\n', out);
    }
}

static void show_edits(const struct scenario *scenario, FILE *out)
{
    fputs("\nEdits:\n", out);
    for (size_t k = 0; k < scenario->edit_count; k++) {
        const hm_edit *edit = &scenario->edits[k].edit;
        hm_box box = edit->box;
        fprintf(out, "  make %s ", edit->fill == HM_SOLID ? "solid" : "free");
        if (edit->shape == HM_EDIT_DISC)
            fprintf(out, "the disc of radius %g at %g,%g", edit->r, edit->x, edit->y);
        else if (edit->shape == HM_EDIT_BOX)
            fprintf(out, "the box of %d x %d at %d,%d", box.width, box.height, box.x, box.y);
        else
            fprintf(out, "the sprite at %d,%d", box.x, box.y);
        fputs(scenario->edits[k].repair || k + 1 == scenario->edit_count ? ", and repair\n" : "\n",
              out);
    }
}

static bool needs_sprite(const struct scenario *scenario)
{
    bool needed = scenario->kind->needs & NEEDS_SPRITE || scenario->has_platforms;
    for (size_t k = 0; k < scenario->edit_count; k++)
        needed |= scenario->edits[k].edit.shape == HM_EDIT_PICTURE;
    return needed;
}

/* Saves a canvas, or the rows if that is NULL. */
static bool save(const char *folder, const char *name, const struct scenario *scenario,
                 const struct canvas *canvas, struct error *error)
{
    struct output output;
    if (!output_open(&output, textf("%s/%s", folder, name), error))
        return false;
    if (canvas)
        write_canvas(canvas, "", output.file);
    else
        write_rows(scenario, scenario->count, "", output.file);
    return output_close(&output, error);
}

static bool save_all(const char *wanted, const struct scenario *scenario, char folder[PATH_MAX],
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
    return save(folder, "rows.csv", scenario, NULL, error) &&
           (!(scenario->kind->needs & NEEDS_MAP) ||
            save(folder, "map.txt", scenario, &scenario->map, error)) &&
           (!needs_sprite(scenario) ||
            save(folder, "sprite.txt", scenario, &scenario->sprite, error));
}

static void write_command(const struct verify_options *options, const struct scenario *scenario,
                          const struct session *path, const char *folder, FILE *out)
{
    const struct workload_checks *checks = checks_of(scenario->kind);
    fprintf(out, "  %s %s %s", shell_word(options->program), checks->command, scenario->kind->name);
    if (path->engine == &library_engine)
        fprintf(out, " --backend %s --index %s", hm_backend_name(path->job.backend),
                path->job.index ? "on" : "off");
    else if (path->engine == &classic_engine)
        fputs(" --backend classic", out);
    else
        fprintf(out, " --plugin %s", shell_word(options->plugin_path));
    if (scenario->kind->needs & NEEDS_MAP)
        fprintf(out, " --map %s/map.txt", shell_word(folder));
    if (scenario->kind->needs & NEEDS_SPRITE)
        fprintf(out, " --sprite %s/sprite.txt", shell_word(folder));
    if (scenario->has_platforms)
        fprintf(out, " --platforms %s/sprite.txt", shell_word(folder));
    if (checks->write_options)
        checks->write_options(scenario, out);
    fprintf(out, " %s/rows.csv\n", shell_word(folder));
}

void report_failure(const struct verify_options *options, uint64_t number,
                    const struct scenario *scenario, const struct fault *fault, FILE *out)
{
    fprintf(out, "FAILED: %s on %s%s, in case %" PRIu64 "\n  %s\n", scenario->kind->name,
            fault->path.name, fault->after_edits ? " after edits" : "", number, fault->text);
    if (scenario->kind->needs & NEEDS_MAP)
        show_canvas("Map", &scenario->map, out);
    if (needs_sprite(scenario))
        show_canvas(scenario->has_platforms ? "Platforms" : "Sprite", &scenario->sprite, out);
    if (scenario->edit_count)
        show_edits(scenario, out);
    fputs(scenario->count == 1 ? "\nRow:\n" : "\nRows:\n", out);
    write_rows(scenario, scenario->count < LONGEST_LIST ? scenario->count : LONGEST_LIST, "  ",
               out);
    if (scenario->count > LONGEST_LIST)
        fprintf(out, "  and %zu more\n", scenario->count - LONGEST_LIST);
    if (scenario->count > 1 && fault->row != NO_ROW)
        fprintf(out, "  The wrong one is row %zu, counted from 0.\n", fault->row);

    char folder[PATH_MAX];
    struct error error;
    if (save_all(options->folder, scenario, folder, &error)) {
        fputs(fault->after_edits ? "\nAsk the map as it was before the edits:\n"
                                 : "\nAsk for the answers:\n",
              out);
        write_command(options, scenario, &fault->path, folder, out);
        if (fault->other.name != fault->path.name)
            write_command(options, scenario, &fault->other, folder, out);
    } else {
        warning("the failing case was not saved: %s", error.message);
    }
    fprintf(out, "\nReplay the check:\n  %s verify", shell_word(options->program));
    if (options->plugin)
        fprintf(out, " --plugin %s", shell_word(options->plugin_path));
    fprintf(out, " --seed %" PRIu64 " --first-case %" PRIu64 " --cases 1\n", options->seed, number);
}
