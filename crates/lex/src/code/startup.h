/* What `main` finds when it sets up the scanner: one file's name at most, and no options. */

char *__yy_arguments[] = {"parser", 0, 0};
int optind = 1;

int getopt(int count, char *const *arguments, const char *options) { return -1; }
int getopt_long(int count, char *const *arguments, const char *options, ...) { return -1; }
