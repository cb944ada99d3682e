/* Ends what target_begin.h began. */
#ifdef TARGET_SETS
#undef TARGET_SETS
#ifdef __clang__
#pragma clang attribute pop
#else
#pragma GCC pop_options
#endif
#endif
