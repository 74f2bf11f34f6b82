/* Counts the words on standard input, and prints each with its count. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAX_WORD 64

typedef struct node {
    char word[MAX_WORD];
    unsigned count;
    struct node *left, *right;
} Node;

static Node *insert(Node *tree, const char *word)
{
    if (tree == NULL) {
        tree = calloc(1, sizeof(Node));
        if (tree == NULL)
            exit(EXIT_FAILURE);
        strcpy(tree->word, word);
    }

    int order = strcmp(word, tree->word);
    if (order < 0)
        tree->left = insert(tree->left, word);
    else if (order > 0)
        tree->right = insert(tree->right, word);
    else
        tree->count++;
    return tree;
}

static void print(const Node *tree, FILE *out)
{
    for (; tree != NULL; tree = tree->right) {
        print(tree->left, out);
        fprintf(out, "%7u %s\n", tree->count, tree->word);
    }
}

int main(void)
{
    Node *words = NULL;
    char word[MAX_WORD];

    while (scanf("%63s", word) == 1)
        words = insert(words, word);
    print(words, stdout);
    return 0;
}
