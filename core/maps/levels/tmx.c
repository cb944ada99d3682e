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
    const char *name, **attributes; /* of the element that is starting */
    struct span text;               /* that has just come */
    enum element open[MAX_NESTING + 2];
    json_t *nodes[MAX_NESTING + 2]; /* for the open elements that are in `tree` */
    int depth;
    json_t *tree;  /* of the latest map, group, layer, chunk or tileset to start */
    bool in_tiles; /* between a chunk's begin and its end */
};

/* Gives a node a string for each of the element's attributes, and returns it. */
static json_t *with_attributes(const struct tmx *tmx, json_t *node)
{
    for (const char **pair = tmx->attributes; *pair; pair += 2)
        tree_put(tmx->reader, node, pair[0], json_string_nocheck(pair[1]));
    return node;
}

static bool is_named(const struct tmx *tmx, const char *name)
{
    return strcmp(tmx->name, name) == 0;
}

static const char *attribute(const struct tmx *tmx, const char *name, const char *otherwise)
{
    for (const char **pair = tmx->attributes; *pair; pair += 2)
        if (strcmp(pair[0], name) == 0)
            return pair[1];
    return otherwise;
}

/* Adds the element to the end of one of its parent's lists, and returns its node. */
static json_t *append(const struct tmx *tmx, json_t *parent, const char *list_name)
{
    json_t *list = json_object_get(parent, list_name);
    if (!json_is_array(list))
        list = tree_put(tmx->reader, parent, list_name, json_array());
    json_t *node = json_object();
    reader_need_memory(tmx->reader, json_array_append_new(list, node) == 0);
    return with_attributes(tmx, node);
}

/* Puts the element where JSON has it in `parent`, and returns the node that its own elements go in.
 * NULL if they have no bearing on what is solid. */
static json_t *add_child(const struct tmx *tmx, json_t *parent)
{
    static const char *const members[] = {"objectgroup", "tileset", "tileoffset", "ellipse",
                                          "point",       "polygon", "capsule",    "polyline",
                                          "text",        "grid",    "object"};
    if (is_named(tmx, "properties"))
        return parent;
    if (is_named(tmx, "property"))
        return append(tmx, parent, "properties");
    if (is_named(tmx, "tile"))
        return append(tmx, parent, "tiles");
    if (is_named(tmx, "object") && !tree_is(parent, "type", "template"))
        return append(tmx, parent, "objects");
    if (is_named(tmx, "image")) {
        const char *width = attribute(tmx, "width", NULL), *height = attribute(tmx, "height", NULL);
        if (width)
            tree_put(tmx->reader, parent, "imagewidth", json_string_nocheck(width));
        if (height)
            tree_put(tmx->reader, parent, "imageheight", json_string_nocheck(height));
    }
    for (size_t i = 0; i < COUNT_OF(members); i++)
        if (is_named(tmx, members[i]))
            return with_attributes(tmx, tree_put(tmx->reader, parent, tmx->name, json_object()));
    return NULL;
}

/* Returns the new tree. It lasts until the next one starts, unless someone takes a reference. */
static json_t *start_tree(struct tmx *tmx, enum element element)
{
    json_decref(tmx->tree);
    tmx->open[tmx->depth] = element;
    tmx->tree = tmx->nodes[tmx->depth] = json_object();
    with_attributes(tmx, tmx->tree);
    tree_put(tmx->reader, tmx->tree, "type", json_string_nocheck(tmx->name));
    return tmx->tree;
}

static void start_map(struct tmx *tmx)
{
    if (is_named(tmx, "tileset"))
        reader_fail(tmx->reader, "this is a Tiled tileset, not a map");
    if (is_named(tmx, "svg"))
        reader_fail(tmx->reader,
                    "this is an SVG drawing, which hitmask does not read; save it as PNG");
    if (!is_named(tmx, "map"))
        reader_fail(tmx->reader, "this is XML, but no Tiled map: it starts with <%s>", tmx->name);
    tiled_begin_map(tmx->tiled, start_tree(tmx, MAP));
}

static void start_data(struct tmx *tmx)
{
    tmx->open[tmx->depth] = DATA;
    tmx->in_tiles = !tmx->tiled->infinite;
    tile_data_choose(&tmx->tiled->data, attribute(tmx, "encoding", NULL),
                     attribute(tmx, "compression", NULL));
    if (tmx->in_tiles)
        tiled_begin_chunk(tmx->tiled, tmx->tree, false);
}

static void start_chunk(struct tmx *tmx)
{
    if (!tmx->tiled->infinite)
        reader_fail(tmx->reader, "there is a <chunk> in a map that is not infinite");
    tmx->in_tiles = true;
    tiled_begin_chunk(tmx->tiled, start_tree(tmx, CHUNK), true);
}

static void add_tile(struct tmx *tmx)
{
    struct span text = span_trim(span_of(attribute(tmx, "gid", "0")));
    long long tile;
    if (!tmx->in_tiles || tmx->tiled->data.encoding != TILES_ONE_BY_ONE)
        reader_fail(tmx->reader, "a <tile> is out of place");
    tile_data_add_tile(&tmx->tiled->data, number_parse_whole(text, &tile) ? tile : -1);
}

/* Past the limit, a mask that needs no tree can do without the rest. */
static void start_node(struct tmx *tmx)
{
    const hm_map_options *options = tmx->reader->options;
    if (++tmx->reader->nodes <= MAX_NODES) {
        tmx->nodes[tmx->depth] = add_child(tmx, tmx->nodes[tmx->depth - 1]);
        tmx->open[tmx->depth] = tmx->nodes[tmx->depth] ? NODE : OTHER;
    } else if (options->shapes || options->where) {
        reader_fail(tmx->reader,
                    "the tilesets and objects are over the limit of 2^20 XML elements");
    }
}

static void start_map_part(struct tmx *tmx)
{
    if (is_named(tmx, "group"))
        tiled_enter_group(tmx->tiled, start_tree(tmx, GROUP));
    else if (is_named(tmx, "tileset"))
        start_tree(tmx, TILESET);
    else if (is_named(tmx, "objectgroup"))
        start_tree(tmx, OBJECT_LAYER);
    else if (is_named(tmx, "layer") &&
             tiled_add_layer(tmx->tiled, start_tree(tmx, OTHER), OFFER_CELLS))
        tmx->open[tmx->depth] = LAYER;
}

static void start_element(struct reader *reader, void *context)
{
    struct tmx *tmx = context;
    enum element parent = tmx->open[tmx->depth];
    tmx->open[++tmx->depth] = OTHER;
    reader_require(reader, check_nesting(tmx->depth, &reader->error));
    if (parent == DOCUMENT && tmx->tiled)
        start_map(tmx);
    else if (parent == DOCUMENT)
        start_tree(tmx, NODE);
    else if (parent == MAP || parent == GROUP)
        start_map_part(tmx);
    else if (parent == TILESET || parent == OBJECT_LAYER || parent == NODE)
        start_node(tmx);
    else if (parent == LAYER && is_named(tmx, "data"))
        start_data(tmx);
    else if ((parent == DATA || parent == CHUNK) && is_named(tmx, "tile"))
        add_tile(tmx);
    else if (parent == DATA && is_named(tmx, "chunk"))
        start_chunk(tmx);
}

static void end_element(struct reader *reader, void *context)
{
    struct tmx *tmx = context;
    enum element element = tmx->open[tmx->depth--];
    (void)reader;
    if (element == OBJECT_LAYER)
        tiled_add_object_layer(tmx->tiled, tmx->tree);
    if (element == TILESET)
        tilesets_add(&tmx->tiled->tilesets, tmx->tree);
    if (element == GROUP)
        name_choice_leave_group(&tmx->tiled->choice);
    if (tmx->in_tiles && (element == DATA || element == CHUNK)) {
        tmx->in_tiles = false;
        tile_data_end(&tmx->tiled->data);
    }
}

static void add_text(struct reader *reader, void *context)
{
    struct tmx *tmx = context;
    if (tmx->in_tiles)
        tile_data_add_text(&tmx->tiled->data, tmx->text);
    else if (span_trim(tmx->text).length > 0)
        reader_fail(reader, "an infinite map has tiles outside any <chunk>");
}

/* Expat may call a handler or two more after this. */
static void stop(struct tmx *tmx)
{
    tmx->stopped = true;
    tmx->reader->input->line = XML_GetCurrentLineNumber(tmx->parser);
    XML_StopParser(tmx->parser, XML_FALSE);
}

/* A failure must not jump through Expat, so each of its handlers tries a step. */
static void try_step(struct tmx *tmx, reader_step *step)
{
    if (!tmx->stopped && !reader_try(tmx->reader, step, tmx))
        stop(tmx);
}

static void on_start(void *context, const char *name, const char **attributes)
{
    struct tmx *tmx = context;
    tmx->name = name;
    tmx->attributes = attributes;
    try_step(tmx, start_element);
}

static void on_end(void *context, const char *name)
{
    struct tmx *tmx = context;
    (void)name;
    if (tmx->open[tmx->depth] == OTHER) /* as each of a layer's million <tile>s is */
        tmx->depth--;
    else
        try_step(tmx, end_element);
}

static void on_text(void *context, const char *text, int length)
{
    struct tmx *tmx = context;
    tmx->text = (struct span){text, (size_t)length};
    if (tmx->open[tmx->depth] == DATA || tmx->open[tmx->depth] == CHUNK)
        try_step(tmx, add_text);
}

/* Entities are declared inside the DOCTYPE, so refusing that part refuses them all. */
static void on_doctype(void *context, const char *name, const char *system, const char *public,
                       int has_declarations)
{
    struct tmx *tmx = context;
    (void)name, (void)system, (void)public;
    if (has_declarations) {
        error_set(&tmx->reader->error, "XML entities and other declarations are not supported");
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
            return fail(&tmx->reader->error, "a tag is over the limit of %d MiB", MAX_TAG_MIB);
    }
    if (!tmx->stopped) {
        enum XML_Error code = XML_GetErrorCode(tmx->parser);
        bool cut_off = code == XML_ERROR_NO_ELEMENTS || code == XML_ERROR_UNCLOSED_TOKEN;
        input->line = XML_GetCurrentLineNumber(tmx->parser);
        input->out_of_memory |= code == XML_ERROR_NO_MEMORY;
        error_set(&tmx->reader->error, "not valid XML: %s",
                  cut_off ? "the file is cut off" : XML_ErrorString(code));
    }
    input->line += blank_lines;
    return false;
}

json_t *tree_load_xml(struct reader *reader, struct tiled *tiled)
{
    /* The input is decoded already, whatever encoding the file declares. */
    struct tmx tmx = {reader, tiled, .parser = XML_ParserCreate("UTF-8")};
    reader_need_memory(reader, tmx.parser);
    XML_SetUserData(tmx.parser, &tmx);
    XML_SetElementHandler(tmx.parser, on_start, on_end);
    XML_SetCharacterDataHandler(tmx.parser, on_text);
    XML_SetStartDoctypeDeclHandler(tmx.parser, on_doctype);
    bool done = parse(&tmx);
    XML_ParserFree(tmx.parser);
    if (tmx.tree)
        tree_own(reader, tmx.tree);
    reader_require(reader, done);
    return tmx.tree;
}

void read_tiled_tmx(struct reader *reader)
{
    struct tiled *tiled = tiled_create(reader);
    tree_load_xml(reader, tiled);
    tiled_finish(tiled);
}
