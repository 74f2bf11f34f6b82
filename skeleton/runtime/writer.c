/* Writes a tree as the XML that yaxx itself would write, without recursion. */

typedef struct {
  void *file;
  const yyyaxx_tree *tree;
  const yyyaxx_names *names;
  yyyaxx_index lexeme, offset; /* The first that are not yet written. */
  const char *end_tag;         /* Of the trivia element that is still open, if any. */
  yyyaxx_kind open_kind;
} yyyaxx_writer;

static void yyyaxx_put(const yyyaxx_writer *out, const char *markup)
{
  yyyaxx_put_bytes(out->file, markup, yyyaxx_string(markup).length);
}

/* The length of the first character if it may stand for itself, else 0. */
static size_t yyyaxx_plain_character(yyyaxx_slice text)
{
  unsigned long code;
  const size_t length = yyyaxx_decode(text, &code);
  const int is_control = code < ' ' && code != '\n' && code != '\t';
  const int is_markup = code == '&' || code == '<' || code == '>';
  return is_control || is_markup || code == 0xFFFE || code == 0xFFFF ? 0 : length;
}

static void yyyaxx_put_byte_instruction(const yyyaxx_writer *out, unsigned char byte)
{
  static const char digits[] = "0123456789ABCDEF";
  yyyaxx_put(out, "<?yaxx-byte ");
  yyyaxx_put_bytes(out->file, digits + (byte >> 4), 1);
  yyyaxx_put_bytes(out->file, digits + (byte & 15), 1);
  yyyaxx_put(out, "?>");
}

static void yyyaxx_put_special(const yyyaxx_writer *out, char byte)
{
  switch (byte) {
  case '&': yyyaxx_put(out, "&amp;"); break;
  case '<': yyyaxx_put(out, "&lt;"); break;
  case '>': yyyaxx_put(out, "&gt;"); break;
  case '\r': yyyaxx_put(out, "&#13;"); break;
  default: yyyaxx_put_byte_instruction(out, (unsigned char) byte); break;
  }
}

static void yyyaxx_put_text_to(yyyaxx_writer *out, yyyaxx_index end)
{
  yyyaxx_slice rest = yyyaxx_part(&out->tree->text, out->offset, end);
  out->offset += (yyyaxx_index) rest.length;
  while (rest.length) {
    size_t plain = 0, more;
    while (plain < rest.length && (more = yyyaxx_plain_character(yyyaxx_after(rest, plain))) > 0)
      plain += more;
    if (plain)
      yyyaxx_put_bytes(out->file, rest.bytes, plain);
    else
      yyyaxx_put_special(out, *rest.bytes);
    rest = yyyaxx_after(rest, plain ? plain : 1);
  }
}

/* Of several lexemes in one character, the first gets it all. */
static yyyaxx_index yyyaxx_lexeme_end(const yyyaxx_writer *out, yyyaxx_index lexeme)
{
  return yyyaxx_character_end(&out->tree->text, YYYAXX_AT(yyyaxx_lexeme, out->tree->lexemes, lexeme)->end);
}

static const char *yyyaxx_trivia_tag(yyyaxx_kind kind)
{
  switch (kind) {
  case YYYAXX_SPACE: return "<src:space>";
  case YYYAXX_COMMENT: return "<src:skip kind=\"comment\">";
  case YYYAXX_BOM: return "<src:skip kind=\"bom\">";
  case YYYAXX_TOKEN: return "<src:skip kind=\"error\">"; /* It is in no element, so it was discarded. */
  case YYYAXX_SKIP:
  default: return "<src:skip>";
  }
}

static void yyyaxx_close_trivia(yyyaxx_writer *out)
{
  if (out->end_tag)
    yyyaxx_put(out, out->end_tag);
  out->end_tag = NULL;
}

static void yyyaxx_put_trivia(yyyaxx_writer *out, yyyaxx_kind kind, yyyaxx_index end)
{
  if (end <= out->offset)
    return;
  if (!out->end_tag || out->open_kind != kind) {
    yyyaxx_close_trivia(out);
    yyyaxx_put(out, yyyaxx_trivia_tag(kind));
    out->open_kind = kind;
    out->end_tag = kind == YYYAXX_SPACE ? "</src:space>" : "</src:skip>";
  }
  yyyaxx_put_text_to(out, end);
}

/* White space before the text, and from a line break after it, is not of its kind. */
static void yyyaxx_put_skip(yyyaxx_writer *out, yyyaxx_kind kind, yyyaxx_index end)
{
  const yyyaxx_index start = out->offset;
  const yyyaxx_slice text = yyyaxx_part(&out->tree->text, start, end);
  const size_t leading = yyyaxx_leading_spaces(text);
  size_t body_end = text.length;
  while (body_end > leading && yyyaxx_is_space(text.bytes[body_end - 1]))
    body_end--;
  while (body_end < text.length && !yyyaxx_is_line_break(text.bytes[body_end]))
    body_end++;
  yyyaxx_put_trivia(out, YYYAXX_SPACE, start + (yyyaxx_index) leading);
  if (kind == YYYAXX_COMMENT && text.length > 1 && out->open_kind == kind)
    yyyaxx_close_trivia(out);
  yyyaxx_put_trivia(out, kind, start + (yyyaxx_index) body_end);
  yyyaxx_put_trivia(out, YYYAXX_SPACE, end);
}

static void yyyaxx_put_trivia_before(yyyaxx_writer *out, yyyaxx_index lexeme)
{
  for (; out->lexeme < lexeme; out->lexeme++) {
    const yyyaxx_kind kind = YYYAXX_AT(yyyaxx_lexeme, out->tree->lexemes, out->lexeme)->kind;
    const yyyaxx_index end = yyyaxx_lexeme_end(out, out->lexeme);
    if (!out->offset && yyyaxx_starts_with(yyyaxx_part(&out->tree->text, 0, end), "\357\273\277"))
      yyyaxx_put_trivia(out, YYYAXX_BOM, 3);
    if (kind == YYYAXX_TOKEN)
      yyyaxx_put_trivia(out, kind, end);
    else
      yyyaxx_put_skip(out, kind, end);
  }
  yyyaxx_close_trivia(out);
}

static void yyyaxx_put_tag(const yyyaxx_writer *out, const char *opening, int symbol, const char *closing)
{
  const yyyaxx_slice name = yyyaxx_name_of(out->names, symbol);
  yyyaxx_put(out, opening);
  yyyaxx_put_bytes(out->file, name.bytes, name.length);
  yyyaxx_put(out, closing);
}

static void yyyaxx_put_leaf(yyyaxx_writer *out, const yyyaxx_node *node)
{
  yyyaxx_index end = out->offset;
  if (yyyaxx_is_token(node->symbol) && node->run.first < node->run.after) {
    end = yyyaxx_lexeme_end(out, node->run.after - 1);
    out->lexeme = node->run.after;
  }
  if (end <= out->offset) {
    yyyaxx_put_tag(out, "<yaxx:", node->symbol, "/>");
    return;
  }
  yyyaxx_put_tag(out, "<yaxx:", node->symbol, ">");
  yyyaxx_put_text_to(out, end);
  yyyaxx_put_tag(out, "</yaxx:", node->symbol, ">");
}

/* Closes the elements that `leaf` ends, the root excepted, and returns the node that follows. */
static yyyaxx_index yyyaxx_climb(const yyyaxx_writer *out, const yyyaxx_node *leaf, yyyaxx_index root)
{
  const yyyaxx_node *node = leaf;
  while (node->next_sibling == YYYAXX_NONE && node->parent != root) {
    node = yyyaxx_node_at(out->tree, node->parent);
    yyyaxx_put_tag(out, "</yaxx:", node->symbol, ">");
  }
  return node->next_sibling;
}

static void yyyaxx_put_descendants(yyyaxx_writer *out, yyyaxx_index root)
{
  yyyaxx_index index = yyyaxx_node_at(out->tree, root)->first_child;
  while (index != YYYAXX_NONE) {
    const yyyaxx_node *node = yyyaxx_node_at(out->tree, index);
    if (node->run.first != YYYAXX_NONE)
      yyyaxx_put_trivia_before(out, node->run.first);
    if (node->first_child == YYYAXX_NONE) {
      yyyaxx_put_leaf(out, node);
      index = yyyaxx_climb(out, node, root);
    } else {
      yyyaxx_put_tag(out, "<yaxx:", node->symbol, ">");
      index = node->first_child;
    }
  }
}

static void yyyaxx_write(void *file, const yyyaxx_tree *tree, const yyyaxx_names *names)
{
  const yyyaxx_index root = yyyaxx_root(tree);
  const int symbol = yyyaxx_node_at(tree, root)->symbol;
  yyyaxx_writer out;
  out.file = file;
  out.tree = tree;
  out.names = names;
  out.lexeme = out.offset = 0;
  out.end_tag = NULL;
  out.open_kind = YYYAXX_SPACE;
  yyyaxx_put(&out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
  yyyaxx_put_tag(&out, "<yaxx:", symbol, " xmlns:yaxx=\"urn:YAcc-Xml-eXtension\" xmlns:src=\"urn:yaxx:source:1\">");
  yyyaxx_put_descendants(&out, root);
  yyyaxx_put_trivia_before(&out, tree->lexemes.count);
  yyyaxx_put_tag(&out, "</yaxx:", symbol, ">\n");
}
