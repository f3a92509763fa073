/* The words of a row of functions.h.
 *
 * A function is found in one of four places:
 *
 *     LINKED      in the loader. The program links against OpenCL 1.2 alone,
 *     NEWER       so it looks a later function up there by its name.
 *     EXTENSION   The platform hands it out. No header is asked, since they differ by release.
 *     HOST        It is no part of OpenCL, and is not traced.
 *
 * It returns a STATUS, a POINTER to something that it has made, or NOTHING that matters. */
#ifndef RUNTIME_PROTOTYPE_H
#define RUNTIME_PROTOTYPE_H

#define RESULT_STATUS cl_int
#define RESULT_POINTER void *
#define RESULT_NOTHING void

/* Each kind of parameter has its type, the part of an operand that gives its value, how the tracer
 * sums it up, and a length for that. A length may name parameters: a0 is the first. */
#define P_INT (GIVEN, cl_int, NUMBER, NUMBER, 0)
#define P_UINT (GIVEN, cl_uint, NUMBER, NUMBER, 0) /* also a cl_bool, or the name of a query */
#define P_BITS (GIVEN, cl_bitfield, NUMBER, NUMBER, 0)
#define P_SIZE (GIVEN, size_t, NUMBER, NUMBER, 0)
#define P_ADDRESS (GIVEN, cl_ulong, NUMBER, NOTHING, 0) /* on the device */
#define P_OBJECT (GIVEN, void *, POINTER, OBJECT, 0)    /* what an earlier call has made, or NULL */
#define P_OBJECTS(count) (GIVEN, void *, POINTER, OBJECTS, count)
#define P_POINTER                                                                                  \
    (GIVEN, void *, POINTER, PRESENCE, 0) /* a device, or memory that is not traced                \
                                           */
#define P_BYTES(length) (GIVEN, void *, POINTER, BYTES, length)
#define P_SIZES(count) P_BYTES((count) * sizeof(size_t))
#define P_STRING (GIVEN, void *, POINTER, STRING, 0)
#define P_SOURCES (GIVEN, void *, POINTER, SOURCES, 0)
#define P_PROPERTIES (GIVEN, void *, POINTER, PROPERTIES, 0) /* pairs of 64 bits, up to a 0 */
#define P_ARGUMENT(length) (GIVEN, void *, POINTER, ARGUMENT, length) /* bytes, or an object */
#define P_IMAGE (GIVEN, void *, POINTER, IMAGE, 0)                    /* a cl_image_desc */
#define P_EVENT (GIVEN, void *, POINTER, EVENT, 0)                    /* gets a new event */
#define P_CALLBACK (GIVEN, void *, NOTHING, PRESENCE, 0)
#define P_CODE                                                                                     \
    (GIVEN, void *, CODE, NOTHING, 0) /* comes last, gets the error, and has no operand */

/* Parameters that come together. `count` names the first of the three. */
#define P_WAITS(count) P_UINT, P_OBJECTS(count), P_EVENT
#define P_INFO P_UINT, P_SIZE, P_POINTER, P_POINTER
#define P_REGION P_SIZES(3), P_SIZES(3)
#define P_BOX P_SIZES(3), P_SIZES(3), P_SIZES(3), P_SIZE, P_SIZE, P_SIZE, P_SIZE

/* Gives f(index, type, part of the operand, summary, length) for each of up to 14 parameters, with
 * commas between. */
/* clang-format off */
#define EACH_PARAMETER(f, ...) PADDED(f, __VA_ARGS__, END, END, END, END, END, END, END, END, END, END, END, END, END, END)
#define PADDED(f, p0, p1, p2, p3, p4, p5, p6, p7, p8, p9, p10, p11, p12, p13, ...)                  \
    AFTER_FIRST(AT(f, 0, p0) AT(f, 1, p1) AT(f, 2, p2) AT(f, 3, p3) AT(f, 4, p4) AT(f, 5, p5)      \
                AT(f, 6, p6) AT(f, 7, p7) AT(f, 8, p8) AT(f, 9, p9) AT(f, 10, p10) AT(f, 11, p11)  \
                AT(f, 12, p12) AT(f, 13, p13))
/* clang-format on */
#define END (ABSENT, , , , )
#define UNPACK(...) __VA_ARGS__
#define AT(f, index, kind) AT_UNPACKED(f, index, UNPACK kind)
#define AT_UNPACKED(...) AT_IF(__VA_ARGS__)
#define AT_IF(f, index, presence, ...) presence(f, index, __VA_ARGS__)
#define GIVEN(f, ...) , f(__VA_ARGS__)
#define ABSENT(...)
#define AFTER_FIRST(...) WITHOUT_FIRST(__VA_ARGS__)
#define WITHOUT_FIRST(first, ...) __VA_ARGS__

#define AS_TYPE(index, type, ...) type
/* The type of a pointer to the function. */
#define POINTER_TO(result, ...) RESULT_##result(CL_API_CALL *)(EACH_PARAMETER(AS_TYPE, __VA_ARGS__))

#endif
