/* Splits ShaderLab into tokens, passing over comments and the programs in other languages. */
#ifndef FSKI_TOKENS_H
#define FSKI_TOKENS_H

#include "base/library.h"

/* A word, a number, a string with its quotes, or one other character. Empty at the end. */
typedef struct token {
    const char *start;
    size_t length;
} token;

typedef struct lexer {
    const char *at, *end;
    token unclosed; /* the start of a comment or a program that the text ended in */
} lexer;

token fski_next_token(lexer *l);

/* Passes over an attribute such as [Header(It's free text)], whose "[" has been read. */
void fski_skip_attribute(lexer *l);

/* In any case. */
bool fski_token_is(token t, const char *text);

/* False unless the token is a decimal number, such as -3 or 8.0. */
bool fski_token_number(token t, double *out);

#endif
