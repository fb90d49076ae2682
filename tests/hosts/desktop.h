/* Runs a program on an X server of its own, and uses it as a person would: by looking, clicking and
 * closing its window. Each function fails the test if it cannot do its job in time. */
#ifndef DESKTOP_H
#define DESKTOP_H

#include "picture.h"

/* cmocka fixtures, round each test. */
int start_desktop(void **state);
int stop_desktop(void **state);

/* Starts the program, and waits for its window. */
void launch(const char *path);

/* Waits until every pixel of the window agrees with the picture. */
void expect_picture(picture *wanted);

/* Positions are from the window's top left. */
void click(int x, int y);
void resize(int width, int height);

/* Closes the window. The program must then succeed, having printed no complaint. */
void expect_clean_exit(void);

#endif
