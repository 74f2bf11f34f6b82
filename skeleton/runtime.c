/* The yaxx runtime, in C89. It stands before the grammar's prologue, which may yet choose
   the features of the C library, so it reaches that library only through host.c.

   scanner -> matches -> grouping -> document <- parser
                                        |
                               names, writer -> file */

#include "runtime/host.h"
#include "runtime/list.c"
#include "runtime/text.c"
#include "runtime/grouping.c"
#include "runtime/matches.c"
#include "runtime/tree.c"
#include "runtime/names.c"
#include "runtime/writer.c"
#include "runtime/document.c"
