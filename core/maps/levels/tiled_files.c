#include "maps/levels/tiled_files.h"

static bool read_tree(struct reader *reader, void *context)
{
    json_t **tree = context;
    input_begin_text(reader->input);
    bool is_xml = span_starts(span_trim(input_peek(reader->input, INPUT_BLOCK)), "<");
    *tree = is_xml ? tree_load_xml(reader) : tree_load(reader);
    return *tree;
}

const json_t *tiled_file(struct tiled_files *files, const char *from, const char *name,
                         char path[PATH_MAX])
{
    if (!linked_path(from, span_of(name), path, files->reader->error))
        return NULL;
    json_t *tree = json_object_get(files->by_path, path);
    if (tree)
        return tree;
    if (!linked_read(files->reader, path, read_tree, &tree)) {
        json_decref(tree);
        return NULL;
    }
    if (!files->by_path)
        files->by_path = json_object();
    bool kept = json_object_set_new_nocheck(files->by_path, path, tree) == 0;
    return reader_got_memory(files->reader, kept) ? tree : NULL;
}
