/* Reads Tiled's XML as a stream. Tiles go straight to their layer; tilesets and object layers are
 * gathered into the trees that Tiled's JSON has. */
#include <expat.h>

#include "maps/levels/tiled.h"
#include "maps/text/number.h"

/* Expat scans an unfinished tag or comment again with each block that it gets. */
enum { MAX_TAG_MIB = 4 };

/* Each takes several hundred bytes in a tree. */
enum { MAX_NODES = 1 << 20 };

/* What an open element is to us. Everything inside an OTHER is OTHER. */
enum element { DOCUMENT, MAP, GROUP, LAYER, DATA, CHUNK, TILESET, OBJECT_LAYER, NODE, OTHER };

struct tmx {
    struct reader *reader;
    struct tiled *tiled; /* NULL for a tileset's or a template's own file */
    XML_Parser parser;
    bool stopped;
    enum element open[MAX_NESTING + 2];
    json_t *nodes[MAX_NESTING + 2]; /* for the open elements that are in `tree` */
    int depth;
    json_t *tree;  /* of the latest map, group, layer, chunk or tileset to start */
    bool in_tiles; /* between a chunk's begin and its end */
};

/* Makes `node` a member of `parent`, which then owns it, and returns it. If memory has run out,
 * either may be NULL, and so is the result. */
static json_t *put(struct reader *reader, json_t *parent, const char *name, json_t *node)
{
    bool added = json_object_set_new_nocheck(parent, name, node) == 0;
    return reader_got_memory(reader, added) ? node : NULL;
}

/* The same, at the end of a list. */
static json_t *append(struct reader *reader, json_t *parent, const char *list_name, json_t *node)
{
    json_t *list = json_object_get(parent, list_name);
    if (!json_is_array(list))
        list = put(reader, parent, list_name, json_array());
    return reader_got_memory(reader, json_array_append_new(list, node) == 0) ? node : NULL;
}

/* An object with a string for each of Expat's attributes. */
static json_t *new_node(struct reader *reader, const char **attributes)
{
    json_t *node = json_object();
    for (; *attributes; attributes += 2)
        put(reader, node, attributes[0], json_string_nocheck(attributes[1]));
    return node;
}

static const char *attribute(const char **attributes, const char *name, const char *otherwise)
{
    for (; *attributes; attributes += 2)
        if (strcmp(attributes[0], name) == 0)
            return attributes[1];
    return otherwise;
}

/* Puts an element where JSON has it in `parent`, and returns the node that its own elements go in.
 * NULL if they have no bearing on what is solid. */
static json_t *add_child(struct reader *reader, json_t *parent, const char *name,
                         const char **attributes)
{
    static const char *const members[] = {"objectgroup", "tileset", "tileoffset", "ellipse",
                                          "point",       "polygon", "capsule",    "polyline",
                                          "text",        "grid"};
    if (strcmp(name, "properties") == 0)
        return parent;
    if (strcmp(name, "property") == 0)
        return append(reader, parent, "properties", new_node(reader, attributes));
    if (strcmp(name, "tile") == 0)
        return append(reader, parent, "tiles", new_node(reader, attributes));
    if (strcmp(name, "object") == 0 && tree_is(parent, "type", "template"))
        return put(reader, parent, name, new_node(reader, attributes));
    if (strcmp(name, "object") == 0)
        return append(reader, parent, "objects", new_node(reader, attributes));
    if (strcmp(name, "image") == 0) {
        const char *width = attribute(attributes, "width", NULL);
        const char *height = attribute(attributes, "height", NULL);
        if (width)
            put(reader, parent, "imagewidth", json_string_nocheck(width));
        if (height)
            put(reader, parent, "imageheight", json_string_nocheck(height));
    }
    for (size_t i = 0; i < COUNT_OF(members); i++)
        if (strcmp(name, members[i]) == 0)
            return put(reader, parent, name, new_node(reader, attributes));
    return NULL;
}

/* Returns the new tree. It lasts until the next one starts, unless someone takes a reference. */
static json_t *start_tree(struct tmx *tmx, enum element element, const char *name,
                          const char **attributes)
{
    json_decref(tmx->tree);
    tmx->open[tmx->depth] = element;
    tmx->tree = tmx->nodes[tmx->depth] = new_node(tmx->reader, attributes);
    put(tmx->reader, tmx->tree, "type", json_string_nocheck(name));
    return tmx->tree;
}

static bool start_map(struct tmx *tmx, const char *name, const char **attributes)
{
    if (strcmp(name, "tileset") == 0)
        return fail(tmx->reader->error, "this is a Tiled tileset, not a map");
    if (strcmp(name, "svg") == 0)
        return fail(tmx->reader->error,
                    "this is an SVG drawing, which hitmask does not read; save it as PNG");
    if (strcmp(name, "map") != 0)
        return fail(tmx->reader->error, "this is XML, but no Tiled map: it starts with <%s>", name);
    return tiled_begin_map(tmx->tiled, start_tree(tmx, MAP, name, attributes));
}

static bool start_data(struct tmx *tmx, const char **attributes)
{
    tmx->open[tmx->depth] = DATA;
    tmx->in_tiles = !tmx->tiled->infinite;
    return tile_data_choose(&tmx->tiled->data, attribute(attributes, "encoding", NULL),
                            attribute(attributes, "compression", NULL)) &&
           (!tmx->in_tiles || tiled_begin_chunk(tmx->tiled, tmx->tree, false));
}

static bool start_chunk(struct tmx *tmx, const char **attributes)
{
    if (!tmx->tiled->infinite)
        return fail(tmx->reader->error, "there is a <chunk> in a map that is not infinite");
    tmx->in_tiles = true;
    return tiled_begin_chunk(tmx->tiled, start_tree(tmx, CHUNK, "chunk", attributes), true);
}

static bool add_tile(struct tmx *tmx, const char **attributes)
{
    struct span text = span_trim(span_of(attribute(attributes, "gid", "0")));
    long long tile;
    if (!tmx->in_tiles || tmx->tiled->data.encoding != TILES_ONE_BY_ONE)
        return fail(tmx->reader->error, "a <tile> is out of place");
    return tile_data_add_tile(&tmx->tiled->data, number_parse_whole(text, &tile) ? tile : -1);
}

/* Past the limit, a mask that needs no tree can do without the rest. */
static bool start_node(struct tmx *tmx, const char *name, const char **attributes)
{
    const hm_map_options *options = tmx->reader->options;
    if (++tmx->reader->nodes > MAX_NODES)
        return (!options->shapes && !options->where) ||
               fail(tmx->reader->error,
                    "the tilesets and objects are over the limit of 2^20 XML elements");
    tmx->nodes[tmx->depth] = add_child(tmx->reader, tmx->nodes[tmx->depth - 1], name, attributes);
    tmx->open[tmx->depth] = tmx->nodes[tmx->depth] ? NODE : OTHER;
    return true;
}

static bool start_layer(struct tmx *tmx, const char **attributes)
{
    bool is_kept;
    if (!tiled_add_tile_layer(tmx->tiled, start_tree(tmx, LAYER, "layer", attributes), &is_kept))
        return false;
    tmx->open[tmx->depth] = is_kept ? LAYER : OTHER;
    return true;
}

static bool start_map_part(struct tmx *tmx, const char *name, const char **attributes)
{
    if (strcmp(name, "group") == 0)
        return tiled_enter_group(tmx->tiled, start_tree(tmx, GROUP, name, attributes));
    if (strcmp(name, "layer") == 0)
        return start_layer(tmx, attributes);
    if (strcmp(name, "tileset") == 0)
        start_tree(tmx, TILESET, name, attributes);
    else if (strcmp(name, "objectgroup") == 0)
        start_tree(tmx, OBJECT_LAYER, name, attributes);
    return true;
}

static bool start_element(struct tmx *tmx, const char *name, const char **attributes)
{
    enum element parent = tmx->open[tmx->depth];
    tmx->open[++tmx->depth] = OTHER;
    if (!check_nesting(tmx->depth, tmx->reader->error))
        return false;
    if (parent == DOCUMENT && tmx->tiled)
        return start_map(tmx, name, attributes);
    if (parent == MAP || parent == GROUP)
        return start_map_part(tmx, name, attributes);
    if (parent == TILESET || parent == OBJECT_LAYER || parent == NODE)
        return start_node(tmx, name, attributes);
    if (parent == LAYER && strcmp(name, "data") == 0)
        return start_data(tmx, attributes);
    if (parent == DATA && strcmp(name, "chunk") == 0)
        return start_chunk(tmx, attributes);
    if ((parent == DATA || parent == CHUNK) && strcmp(name, "tile") == 0)
        return add_tile(tmx, attributes);
    if (parent == DOCUMENT)
        start_tree(tmx, NODE, name, attributes);
    return true;
}

static bool end_element(struct tmx *tmx)
{
    enum element element = tmx->open[tmx->depth--];
    if (element == OBJECT_LAYER)
        return tiled_add_object_layer(tmx->tiled, tmx->tree);
    if (element == TILESET)
        tilesets_add(&tmx->tiled->tilesets, tmx->tree);
    if (element == GROUP)
        name_choice_leave_group(&tmx->tiled->choice);
    if (!tmx->in_tiles || (element != DATA && element != CHUNK))
        return true;
    tmx->in_tiles = false;
    return tile_data_end(&tmx->tiled->data);
}

static bool add_text(struct tmx *tmx, struct span text)
{
    enum element element = tmx->open[tmx->depth];
    if (element != DATA && element != CHUNK)
        return true;
    if (tmx->in_tiles)
        return tile_data_add_text(&tmx->tiled->data, text);
    return span_trim(text).length == 0 ||
           fail(tmx->reader->error, "an infinite map has tiles outside any <chunk>");
}

/* Expat may call a handler or two more after this. */
static void stop(struct tmx *tmx)
{
    tmx->stopped = true;
    tmx->reader->input->line = XML_GetCurrentLineNumber(tmx->parser);
    XML_StopParser(tmx->parser, XML_FALSE);
}

static void on_start(void *context, const char *name, const char **attributes)
{
    struct tmx *tmx = context;
    if (!tmx->stopped && (!start_element(tmx, name, attributes) || tmx->reader->out_of_memory))
        stop(tmx);
}

static void on_end(void *context, const char *name)
{
    struct tmx *tmx = context;
    (void)name;
    if (!tmx->stopped && !end_element(tmx))
        stop(tmx);
}

static void on_text(void *context, const char *text, int length)
{
    struct tmx *tmx = context;
    if (!tmx->stopped && !add_text(tmx, (struct span){text, (size_t)length}))
        stop(tmx);
}

/* Entities are declared inside the DOCTYPE, so refusing that part refuses them all. */
static void on_doctype(void *context, const char *name, const char *system, const char *public,
                       int has_declarations)
{
    struct tmx *tmx = context;
    (void)name, (void)system, (void)public;
    if (has_declarations) {
        error_set(tmx->reader->error, "XML entities and other declarations are not supported");
        stop(tmx);
    }
}

static bool parse(struct tmx *tmx)
{
    struct input *input = tmx->reader->input;
    size_t blank_lines = 0;
    /* XML allows nothing before its declaration, but pasted text often has a blank line there. */
    for (int c; is_space(c = input_peek_byte(input)); input_skip(input, 1))
        blank_lines += c == '\n';
    for (XML_Index fed = 0, parsed = 0;;) {
        struct span text = input_peek(input, INPUT_BLOCK);
        bool last = text.length == 0;
        if (XML_Parse(tmx->parser, text.start, (int)text.length, last) != XML_STATUS_OK)
            break;
        if (last)
            return true;
        input_skip(input, text.length);
        fed += (XML_Index)text.length;
        if (XML_GetCurrentByteIndex(tmx->parser) > parsed)
            parsed = XML_GetCurrentByteIndex(tmx->parser);
        if (fed - parsed > MAX_TAG_MIB << 20)
            return fail(tmx->reader->error, "a tag is over the limit of %d MiB", MAX_TAG_MIB);
    }
    if (!tmx->stopped) {
        enum XML_Error code = XML_GetErrorCode(tmx->parser);
        bool cut_off = code == XML_ERROR_NO_ELEMENTS || code == XML_ERROR_UNCLOSED_TOKEN;
        input->line = XML_GetCurrentLineNumber(tmx->parser);
        error_set(tmx->reader->error, "not valid XML: %s",
                  cut_off ? "the file is cut off" : XML_ErrorString(code));
    }
    input->line += blank_lines;
    return false;
}

json_t *tree_load_xml(struct reader *reader, struct tiled *tiled)
{
    /* The input is decoded already, whatever encoding the file declares. */
    struct tmx tmx = {reader, tiled, .parser = XML_ParserCreate("UTF-8")};
    if (!reader_got_memory(reader, tmx.parser))
        return NULL;
    XML_SetUserData(tmx.parser, &tmx);
    XML_SetElementHandler(tmx.parser, on_start, on_end);
    XML_SetCharacterDataHandler(tmx.parser, on_text);
    XML_SetStartDoctypeDeclHandler(tmx.parser, on_doctype);
    json_t *tree = parse(&tmx) ? json_incref(tmx.tree) : NULL;
    json_decref(tmx.tree);
    XML_ParserFree(tmx.parser);
    return tree;
}

static bool read_parts(struct tiled *tiled, const json_t *root)
{
    (void)root;
    json_auto_t *last_part = tree_load_xml(tiled->reader, tiled);
    return last_part;
}

bool read_tiled_tmx(struct reader *reader)
{
    return tiled_read(reader, read_parts, NULL);
}
