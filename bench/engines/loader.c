/* Opens a plug-in and checks what it says of itself. */
#include <dlfcn.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "engines/engine.h"
#include "support/output.h"

#define MAX_NAME 40
#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._+-"

/* Results tell engines apart by name alone. */
bool engine_name_is_ours(const char *name)
{
    bool taken = !strcmp(name, library_engine.name) || !strcmp(name, classic_engine.name) ||
                 !strcmp(name, plain_engine.name) || !strcmp(name, recorded_engine.name);
    for (hm_backend backend = 0; hm_backend_name(backend); backend++)
        taken |= !strcmp(name, hm_backend_name(backend));
    return taken;
}

static bool check_plugin(const hm_plugin *plugin, struct error *error)
{
    if (!plugin)
        return fail(error, "hm_plugin_entry returned NULL");
    if (plugin->version != HM_PLUGIN_VERSION)
        return fail(error,
                    "the plug-in has interface version %u, and this program has %d; rebuild it "
                    "with this release's hitmask_plugin.h and HM_PLUGIN_VERSION",
                    plugin->version, HM_PLUGIN_VERSION);
    size_t length = plugin->name ? strlen(plugin->name) : 0;
    if (length == 0 || length > MAX_NAME || strspn(plugin->name, NAME_CHARACTERS) != length)
        return fail(error, "the plug-in's name must be 1 to %d letters, digits or \"._+-\"",
                    MAX_NAME);
    if (engine_name_is_ours(plugin->name))
        return fail(error, "the plug-in's name \"%s\" belongs to a built-in backend", plugin->name);
    if (!plugin->prepare || !plugin->run)
        return fail(error, "the plug-in has no `%s` function", plugin->prepare ? "run" : "prepare");
    return true;
}

static bool load(const char *path, const hm_plugin **plugin, struct error *error)
{
    /* dlopen would look for a bare file name among the system's libraries. */
    char full[PATH_MAX];
    if (!realpath(path, full))
        return fail(error, "cannot open the plug-in: %s", strerror(errno));
    void *library = dlopen(full, RTLD_NOW | RTLD_LOCAL);
    if (!library) {
        const char *why = dlerror(), *prefix = textf("%s: ", full);
        why += strncmp(why, prefix, strlen(prefix)) ? 0 : strlen(prefix);
        return fail(error, "cannot load it as a shared object: %s", why);
    }
    void *symbol = dlsym(library, "hm_plugin_entry");
    if (!symbol)
        return fail(error, "not a plug-in: it does not export hm_plugin_entry");
    const hm_plugin *(*entry)(void);
    memcpy(&entry, &symbol, sizeof entry);
    *plugin = entry();
    return check_plugin(*plugin, error);
}

const hm_plugin *plugin_load(const char *path, struct error *error)
{
    const hm_plugin *plugin;
    output_spare(path);
    if (load(path, &plugin, error))
        return plugin;
    error_prefix(error, "%s", path);
    return NULL;
}
