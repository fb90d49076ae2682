/* The length of an array. Apart from library.h, which the back ends may not include. */
#ifndef FSKI_COUNT_H
#define FSKI_COUNT_H

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

#endif
