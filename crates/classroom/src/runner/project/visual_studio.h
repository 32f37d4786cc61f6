/* What Visual Studio gives a program in C or C++, and GCC does not. The functions leave out the
   checks of size, which only a program that is already wrong would fail. */
#ifndef VISUAL_STUDIO_H_
#  define VISUAL_STUDIO_H_

/* Its headers include each other more freely than GCC's, and programs rely on that. */
#include <ctype.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifdef __cplusplus
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>
#endif

/* A size follows each buffer for %s, %c and %[. This gathers the other arguments. */
static __inline__ void vs_targets(const char *format, va_list arguments, void **targets) {
    void **end = targets + 32;
    while ((format = strchr(format, '%')) != NULL && targets < end) {
        int is_stored = format[1] != '*' && format[1] != '%';
        format += 1 + strspn(format + 1, "*0123456789hlLzI");
        if (is_stored) *targets++ = va_arg(arguments, void *);
        if (*format == '\0') return;
        if (is_stored && strchr("sc[", *format)) (void)va_arg(arguments, unsigned);
        format++;
    }
}

/* It reads from the stream, or else from the text. */
static __inline__ int vs_scan(FILE *stream, const char *text, const char *format, ...) {
    void *t[32] = {0};
    va_list arguments;
    va_start(arguments, format);
    vs_targets(format, arguments, t);
    va_end(arguments);
#  define VS_EIGHT(i) t[i], t[i + 1], t[i + 2], t[i + 3], t[i + 4], t[i + 5], t[i + 6], t[i + 7]
#  define VS_TARGETS VS_EIGHT(0), VS_EIGHT(8), VS_EIGHT(16), VS_EIGHT(24)
    return stream ? fscanf(stream, format, VS_TARGETS) : sscanf(text, format, VS_TARGETS);
}

static __inline__ char *vs_gets(char *line, size_t size) {
    if (!fgets(line, (int)size, stdin)) return NULL;
    line[strcspn(line, "\r\n")] = '\0';
    return line;
}
static __inline__ int vs_strcpy(char *to, size_t size, const char *from) {
    (void)size;
    return !strcpy(to, from);
}
static __inline__ int vs_strcat(char *to, size_t size, const char *from) {
    (void)size;
    return !strcat(to, from);
}
static __inline__ int vs_strncpy(char *to, size_t size, const char *from, size_t count) {
    to[0] = '\0';
    return !strncat(to, from, count < size ? count : size - 1);
}
static __inline__ int vs_sprintf(char *to, size_t size, const char *format, ...) {
    int length;
    va_list arguments;
    va_start(arguments, format);
    length = vsnprintf(to, size, format, arguments);
    va_end(arguments);
    return length;
}

static __inline__ char *vs_strrev(char *text) {
    char *left = text, *right = text + strlen(text), held;
    while (left + 1 < right) held = *left, *left++ = *--right, *right = held;
    return text;
}
static __inline__ char *vs_itoa(int value, char *text, int base) {
    int is_negative = value < 0 && base == 10;
    unsigned rest = is_negative ? 0u - value : (unsigned)value;
    char *end = text;
    do *end++ = "0123456789abcdefghijklmnopqrstuvwxyz"[rest % base];
    while (rest /= base);
    if (is_negative) *end++ = '-';
    *end = '\0';
    return vs_strrev(text);
}
static __inline__ int vs_itoa_s(int value, char *text, size_t size, int base) {
    (void)size;
    return !vs_itoa(value, text, base);
}

/* In C++ the size of an array may be left out. */
#ifdef __cplusplus
template <size_t N> char *vs_gets(char (&line)[N]) { return vs_gets(line, N); }
template <size_t N> int vs_strcpy(char (&to)[N], const char *from) { return vs_strcpy(to, N, from); }
template <size_t N> int vs_strcat(char (&to)[N], const char *from) { return vs_strcat(to, N, from); }
template <size_t N> int vs_strncpy(char (&to)[N], const char *from, size_t count) {
    return vs_strncpy(to, N, from, count);
}
template <size_t N> int vs_itoa_s(int value, char (&text)[N], int base) { return !vs_itoa(value, text, base); }
#if __cplusplus >= 201103L
template <size_t N, class... Values> int vs_sprintf(char (&to)[N], const char *format, Values... values) {
    return vs_sprintf(to, N, format, values...);
}
#endif
#endif

/* A source that has a name from this list, which is not indented, is taken for Visual Studio's. */
#define scanf_s(...) vs_scan(stdin, NULL, __VA_ARGS__)
#define fscanf_s(stream, ...) vs_scan(stream, NULL, __VA_ARGS__)
#define sscanf_s(text, ...) vs_scan(NULL, text, __VA_ARGS__)
#define printf_s printf
#define fprintf_s fprintf
#define sprintf_s vs_sprintf
#define gets_s vs_gets
#define strcpy_s vs_strcpy
#define strcat_s vs_strcat
#define strncpy_s vs_strncpy
#define strtok_s strtok_r
#define strnlen_s strnlen
#define memcpy_s(to, size, from, count) (!memcpy(to, from, count))
#define memmove_s(to, size, from, count) (!memmove(to, from, count))
#define fopen_s(file, path, mode) (!(*(file) = fopen(path, mode)))
#define freopen_s(file, path, mode, stream) (!(*(file) = freopen(path, mode, stream)))
#define itoa vs_itoa
#define _itoa vs_itoa
#define _itoa_s vs_itoa_s
#define strrev vs_strrev
#define _strrev vs_strrev
#define errno_t int
#define _countof(array) (sizeof(array) / sizeof((array)[0]))
#define _TRUNCATE ((size_t)-1)
#define __int32 int
#define __int64 long long
#define _int64 long long
#define _tmain main
#define _TCHAR char
/* The headers above declare these on Linux, but on Windows a program may take the names. */
#  define index index_
#  define random random_
/* These only look after the window. */
#define _getch() 0
#  define getch() 0
#  define SetConsoleCP(page) ((void)0)
#  define SetConsoleOutputCP(page) ((void)0)
#  define Sleep(milliseconds) ((void)0)

#endif
