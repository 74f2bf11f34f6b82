/* Bytes, white space and UTF-8. */

/* A stretch of some text. */
typedef struct {
  const char *bytes;
  size_t length;
} yyyaxx_slice;

static yyyaxx_slice yyyaxx_string(const char *string)
{
  yyyaxx_slice slice;
  slice.bytes = string;
  slice.length = 0;
  while (string[slice.length])
    slice.length++;
  return slice;
}

static yyyaxx_slice yyyaxx_part(const yyyaxx_list *text, yyyaxx_index start, yyyaxx_index end)
{
  yyyaxx_slice slice;
  slice.bytes = start < end ? YYYAXX_AT(const char, *text, start) : "";
  slice.length = start < end ? end - start : 0;
  return slice;
}

static yyyaxx_slice yyyaxx_after(yyyaxx_slice slice, size_t count)
{
  slice.bytes += count;
  slice.length -= count;
  return slice;
}

static int yyyaxx_starts_with(yyyaxx_slice slice, const char *prefix)
{
  size_t at = 0;
  while (at < slice.length && prefix[at] && slice.bytes[at] == prefix[at])
    at++;
  return !prefix[at];
}

static int yyyaxx_are_equal(yyyaxx_slice left, yyyaxx_slice right)
{
  size_t at = 0;
  if (left.length != right.length)
    return 0;
  while (at < left.length && left.bytes[at] == right.bytes[at])
    at++;
  return at == left.length;
}

static int yyyaxx_is_space(char byte)
{
  return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

static int yyyaxx_is_line_break(char byte)
{
  return byte == '\n' || byte == '\r';
}

static int yyyaxx_is_alphanumeric(unsigned long code)
{
  return (code >= '0' && code <= '9') || ((code | 0x20) >= 'a' && (code | 0x20) <= 'z');
}

static size_t yyyaxx_leading_spaces(yyyaxx_slice slice)
{
  size_t count = 0;
  while (count < slice.length && yyyaxx_is_space(slice.bytes[count]))
    count++;
  return count;
}

static int yyyaxx_is_blank(yyyaxx_slice slice)
{
  return yyyaxx_leading_spaces(slice) == slice.length;
}

/* The length of the UTF-8 character that starts `slice`, or 0 if it is not a valid one. */
static size_t yyyaxx_decode(yyyaxx_slice slice, unsigned long *code)
{
  static const unsigned long least_of_length[] = {0, 0, 0x80, 0x800, 0x10000};
  const unsigned long lead = (unsigned char) slice.bytes[0];
  const size_t length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
  size_t at;
  *code = lead;
  if (lead < 0x80)
    return 1;
  if (lead < 0xC0 || lead > 0xF4 || length > slice.length)
    return 0;
  *code = lead & (0x7FUL >> length);
  for (at = 1; at < length; at++) {
    const unsigned long byte = (unsigned char) slice.bytes[at];
    if ((byte & 0xC0) != 0x80)
      return 0;
    *code = *code << 6 | (byte & 0x3F);
  }
  if (*code < least_of_length[length] || *code > 0x10FFFF || (*code >= 0xD800 && *code <= 0xDFFF))
    return 0;
  return length;
}

/* `offset`, or the end of the character that it falls inside. */
static yyyaxx_index yyyaxx_character_end(const yyyaxx_list *text, yyyaxx_index offset)
{
  yyyaxx_index start;
  for (start = offset < 3 ? 0 : offset - 3; start < offset; start++) {
    unsigned long code;
    const size_t end = start + yyyaxx_decode(yyyaxx_part(text, start, text->count), &code);
    if (end > offset)
      return (yyyaxx_index) end;
  }
  return offset;
}
