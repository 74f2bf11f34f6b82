/* Gives each symbol the element name that `yaxx dtd` gives it. */

/* Who keeps a name that two symbols wish for, the strongest first. */
typedef enum {
  YYYAXX_CHARACTER,
  YYYAXX_IDENTIFIER,
  YYYAXX_DERIVED,
  YYYAXX_UNNAMED
} yyyaxx_claim;

typedef struct {
  yyyaxx_claim claim;
  yyyaxx_index start, end;
  int is_granted;
} yyyaxx_name;

typedef struct {
  yyyaxx_list text;
  yyyaxx_list by_symbol;
} yyyaxx_names;

static yyyaxx_name *yyyaxx_name_at(const yyyaxx_names *names, int symbol)
{
  return YYYAXX_AT(yyyaxx_name, names->by_symbol, symbol);
}

static yyyaxx_slice yyyaxx_name_of(const yyyaxx_names *names, int symbol)
{
  const yyyaxx_name *name = yyyaxx_name_at(names, symbol);
  return yyyaxx_part(&names->text, name->start, name->end);
}

static void yyyaxx_append_string(yyyaxx_list *text, const char *string)
{
  yyyaxx_append(text, string, yyyaxx_string(string).length);
}

static void yyyaxx_append_byte(yyyaxx_list *text, unsigned long code)
{
  const char byte = (char) code;
  yyyaxx_append(text, &byte, 1);
}

static void yyyaxx_append_decimal(yyyaxx_list *text, unsigned long number)
{
  unsigned long power = 1;
  while (number / power >= 10)
    power *= 10;
  for (; power; power /= 10)
    yyyaxx_append_byte(text, '0' + number / power % 10);
}

static unsigned long yyyaxx_read_digits(const char **rest, unsigned long radix, int most)
{
  unsigned long number = 0;
  for (; most-- && yyyaxx_is_alphanumeric((unsigned char) **rest); ++*rest) {
    const unsigned long digit = (unsigned long) (**rest <= '9' ? **rest - '0' : (**rest | 0x20) - 'a' + 10);
    if (digit >= radix)
      break;
    number = number * radix + digit;
  }
  return number;
}

/* `*rest` is what follows the backslash. */
static unsigned long yyyaxx_read_escape(const char **rest)
{
  static const char letters_from_7[] = "abtnvfr";
  const char letter = **rest;
  unsigned long index;
  if (letter >= '0' && letter <= '7')
    return yyyaxx_read_digits(rest, 8, 3);
  ++*rest;
  if (letter == 'x' || letter == 'u' || letter == 'U')
    return yyyaxx_read_digits(rest, 16, letter == 'u' ? 4 : 8);
  for (index = 0; letters_from_7[index]; index++)
    if (letters_from_7[index] == letter)
      return 7 + index;
  return (unsigned char) letter;
}

static unsigned long yyyaxx_read_character(const char **rest)
{
  unsigned long code;
  const size_t length = yyyaxx_decode(yyyaxx_string(*rest), &code);
  if (!length)
    return (unsigned char) *(*rest)++;
  *rest += length;
  return code == '\\' ? yyyaxx_read_escape(rest) : code;
}

static int yyyaxx_is_word_character(unsigned long code)
{
  return yyyaxx_is_alphanumeric(code) || code == '_';
}

static int yyyaxx_has_word_character(const char *rest)
{
  while (*rest != '"')
    if (yyyaxx_is_word_character(yyyaxx_read_character(&rest)))
      return 1;
  return 0;
}

/* Keeps what a name may hold, and gives the rest in decimal: "a<=" is a_60_61. */
static void yyyaxx_spell_out(yyyaxx_list *text, const char *literal)
{
  const char *rest = literal + 1;
  const int keeps_marks = yyyaxx_has_word_character(rest);
  int is_first = 1, follows_code = 0;
  while (*rest != '"') {
    const unsigned long code = yyyaxx_read_character(&rest);
    const int is_kept = yyyaxx_is_word_character(code) || (keeps_marks && (code == '-' || code == '.'));
    if ((!is_kept || follows_code) && !is_first)
      yyyaxx_append_byte(text, '_');
    if (is_kept)
      yyyaxx_append_byte(text, code);
    else
      yyyaxx_append_decimal(text, code);
    is_first = 0;
    follows_code = !is_kept;
  }
}

static yyyaxx_claim yyyaxx_append_wish(yyyaxx_list *text, int number)
{
  const yyyaxx_symbol *symbol = yyyaxx_symbol_at(number);
  const char *spelling = yyyaxx_spelling(number);
  if (!symbol->identifier)
    return YYYAXX_UNNAMED;
  if (*symbol->identifier)
    spelling = symbol->identifier;
  if (symbol->character) {
    yyyaxx_append_string(text, "CHAR");
    yyyaxx_append_decimal(text, (unsigned long) symbol->character);
    return YYYAXX_CHARACTER;
  }
  if (*spelling == '"') {
    yyyaxx_append_string(text, "STRING_");
    yyyaxx_spell_out(text, spelling);
    return YYYAXX_DERIVED;
  }
  yyyaxx_append_string(text, *spelling == '.' ? "_" : "");
  yyyaxx_append_string(text, spelling);
  return *spelling == '.' ? YYYAXX_DERIVED : YYYAXX_IDENTIFIER;
}

static int yyyaxx_is_taken(const yyyaxx_names *names, int symbol)
{
  const yyyaxx_slice wish = yyyaxx_name_of(names, symbol);
  int other = yyyaxx_symbol_count();
  /* Identifiers differ from each other, and only characters come before them. */
  if (yyyaxx_name_at(names, symbol)->claim == YYYAXX_IDENTIFIER && !yyyaxx_starts_with(wish, "CHAR"))
    return 0;
  while (other--)
    if (yyyaxx_name_at(names, other)->is_granted && yyyaxx_are_equal(yyyaxx_name_of(names, other), wish))
      return 1;
  return 0;
}

static void yyyaxx_grant_wish(yyyaxx_names *names, int symbol)
{
  yyyaxx_name_at(names, symbol)->is_granted = !yyyaxx_is_taken(names, symbol);
}

static void yyyaxx_grant_with_suffix(yyyaxx_names *names, int symbol)
{
  yyyaxx_name *name = yyyaxx_name_at(names, symbol);
  unsigned long suffix;
  for (suffix = 2; !name->is_granted && !names->text.has_failed; suffix++) {
    name->start = names->text.count;
    yyyaxx_append_wish(&names->text, symbol);
    yyyaxx_append_byte(&names->text, '-');
    yyyaxx_append_decimal(&names->text, suffix);
    name->end = names->text.count;
    yyyaxx_grant_wish(names, symbol);
  }
}

static void yyyaxx_by_claim(yyyaxx_names *names, void (*grant)(yyyaxx_names *, int))
{
  int claim, symbol;
  for (claim = YYYAXX_CHARACTER; claim < YYYAXX_UNNAMED; claim++)
    for (symbol = 0; symbol < yyyaxx_symbol_count(); symbol++)
      if ((int) yyyaxx_name_at(names, symbol)->claim == claim)
        grant(names, symbol);
}

/* Fills the empty `names`, and returns whether there was the memory for it. */
static int yyyaxx_name_symbols(yyyaxx_names *names)
{
  int symbol;
  for (symbol = 0; symbol < yyyaxx_symbol_count(); symbol++) {
    yyyaxx_name *name = YYYAXX_PUSH(yyyaxx_name, names->by_symbol);
    if (!name)
      return 0;
    name->start = names->text.count;
    name->claim = yyyaxx_append_wish(&names->text, symbol);
    name->end = names->text.count;
    name->is_granted = 0;
  }
  /* All first wishes are granted before any suffix is tried, which could take one of them. */
  yyyaxx_by_claim(names, yyyaxx_grant_wish);
  yyyaxx_by_claim(names, yyyaxx_grant_with_suffix);
  return !names->text.has_failed;
}
