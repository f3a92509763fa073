/* The faults of `make mutants`. Each begins with a line
 *
 *     //: NAME PATTERN DESCRIPTION
 *
 * PATTERN names the tests to try first; it saves time and has no say in the score. "inert" in its place
 * marks a fault that cannot change a result on Intel's CPU runtime. "permitted" marks what a correct driver may do,
 * which no test may hold against it. What follows the line goes in front of each program, in which every
 * name X then becomes faulty_X if the fault defines that. A line "//= A=>B" in its place replaces that text, which
 * suits a format of printf. A fault with no text is in one of the C files. */

/* ---- Barriers ---- */
//: barrier-is-a-fence barrier/loop/for barrier() only fences
#define faulty_barrier(f) mem_fence(f)
//: barrier-lost-at-size-3 barrier/loop/for barrier() is dropped in groups of three items
#define faulty_barrier(f) (get_local_size(0) == 3 ? mem_fence(f) : barrier(f))
//: barrier-lost-above-256 barrier/loop/count-down barrier() is dropped in groups of more than 256 items
#define faulty_barrier(f) (get_local_size(0) > 256 ? mem_fence(f) : barrier(f))
//: barrier-lost-in-3d barrier/loop/for barrier() is dropped when the group has depth
#define faulty_barrier(f) (get_local_size(2) > 1 ? mem_fence(f) : barrier(f))
//: barrier-lost-with-offset barrier/loop/one-barrier barrier() is dropped under a global offset
#define faulty_barrier(f) (get_global_offset(0) ? mem_fence(f) : barrier(f))
//: barrier-lost-in-last-group barrier/loop/for barrier() is dropped in the last of five or more groups
#define faulty_barrier(f) (get_num_groups(0) > 4 && get_group_id(0) == get_num_groups(0) - 1 ? mem_fence(f) : barrier(f))
//: global-barrier-lost barrier/fence/global a barrier with only the global fence is dropped
#define faulty_barrier(f) ((f) == CLK_GLOBAL_MEM_FENCE ? mem_fence(f) : barrier(f))
//: double-fence-barrier-lost barrier/fence/both a barrier with both fences is dropped
#define faulty_barrier(f) ((f) == (CLK_GLOBAL_MEM_FENCE | CLK_LOCAL_MEM_FENCE) ? mem_fence(f) : barrier(f))
//: work-group-barrier-lost-at-odd barrier/fence/work-group-barrier work_group_barrier() is dropped at odd sizes
#define faulty_work_group_barrier(...) (get_local_size(0) % 2 ? (void)0 : work_group_barrier(__VA_ARGS__))
//: fence-ends-the-item barrier/fence/read-and-write read_mem_fence() makes the compiler drop what follows it
#define faulty_read_mem_fence(f) ({ if (get_global_size(0)) return; })

/* ---- Work-item functions and async copies ---- */
//: local-id-wraps-at-1024 barrier/work-items/linear get_local_id() has ten bits
#define faulty_get_local_id(d) (get_local_id(d) & 1023)
//: global-id-lacks-z-offset barrier/work-items/constant-argument get_global_id(2) leaves the offset out
#define faulty_get_global_id(d) (get_global_id(d) - ((d) == 2 ? get_global_offset(2) : 0))
//: size-past-dimensions-is-0 barrier/work-items/beyond get_global_size() is 0 past the third dimension
#define faulty_get_global_size(d) ((uint)(d) > 2 ? 0 : get_global_size(d))
//: num-groups-rounds-down barrier/work-items/constant-argument get_num_groups() leaves a partial group out
#define faulty_get_num_groups(d) (get_num_groups(d) - (get_local_size(d) * get_num_groups(d) != get_global_size(d) && get_group_id(d) == 0))
//: work-dim-from-sizes barrier/work-items/constant-argument get_work_dim() is 2 for a 3-D launch of depth 2
#define faulty_get_work_dim() (get_work_dim() == 3 && get_global_size(2) == 2 ? 2 : get_work_dim())
//: linear-id-has-offset barrier/work-items/linear get_global_linear_id() includes the offset
#define faulty_get_global_linear_id() (get_global_linear_id() + get_global_offset(0))
//: local-linear-id-transposed barrier/work-items/linear get_local_linear_id() swaps x and y
#define faulty_get_local_linear_id() ((get_local_id(2) * get_local_size(0) + get_local_id(0)) * get_local_size(1) + get_local_id(1))
//: async-copy-drops-tail barrier/async/modern a copy leaves out what does not fill the group once more
#define faulty_async_work_group_copy(d, s, n, e) async_work_group_copy(d, s, (n) > get_local_size(0) ? (n) - (n) % get_local_size(0) : (n), e)
//: async-stride-wrong-for-bytes barrier/async/strided a strided copy of bytes ignores the stride
#define faulty_async_work_group_strided_copy(d, s, n, k, e) async_work_group_strided_copy(d, s, n, sizeof *(d) == 1 ? 1 : (k), e)
//: async-vector-count barrier/async/plain a copy of 16-byte elements is one short
#define faulty_async_work_group_copy(d, s, n, e) async_work_group_copy(d, s, (n) - (sizeof *(d) == 16), e)

/* ---- Atomics ---- */
//: add-not-atomic atomic/legacy/contended/i32 atomic_add() loads and stores
#define faulty_atomic_add(p, v) ({ __typeof__(*(p) + 0) was_ = *(volatile __typeof__(*(p)) *)(p); *(p) = was_ + (v); was_; })
//: max-not-atomic atomic/legacy/contended/i32 atomic_max() loads and stores
#define faulty_atomic_max(p, v) ({ __typeof__(*(p) + 0) by_ = (v), was_ = atomic_or(p, 0); atomic_xchg(p, max(was_, by_)); was_; })
//: or-not-atomic atomic/legacy/contended/i32 atomic_or() loads and stores
#define faulty_atomic_or(p, v) ({ __typeof__(*(p) + 0) by_ = (v), was_ = atomic_add(p, 0); atomic_xchg(p, was_ | by_); was_; })
//: cmpxchg-not-atomic atomic/legacy/contended/i32 atomic_cmpxchg() loads and stores
#define faulty_atomic_cmpxchg(p, e, v) ({ __typeof__(*(p) + 0) by_ = (v), was_ = atomic_add(p, 0); if (was_ == (e)) atomic_xchg(p, by_); was_; })
//: wide-xor-not-atomic atomic/atom/contended/i64 atom_xor() on 64 bits loads and stores
#define faulty_atom_xor(p, v) ({ __typeof__(*(p) + 0) by_ = (v), was_ = atom_xor(p, sizeof by_ == 8 ? 0 : by_); if (sizeof by_ == 8) atom_xchg(p, was_ ^ by_); was_; })
//: c11-sub-not-atomic atomic/c11/relaxed/device/contended/u32 atomic_fetch_sub_explicit() loads and stores
#define faulty_atomic_fetch_sub_explicit(p, v, o, s) ({ __auto_type was_ = atomic_load_explicit(p, memory_order_relaxed, s); atomic_store_explicit(p, was_ - (v), memory_order_relaxed, s); was_; })
//: increment-not-atomic atomic/algorithm/work-queue every atomic addition loads and stores
#define split_(p, v, s) ({ __auto_type at_ = (p); __auto_type was_ = atomic_load_explicit(at_, memory_order_relaxed, s); atomic_store_explicit(at_, was_ + (v), memory_order_relaxed, s); was_; })
#define faulty_atomic_fetch_add_explicit(p, v, ...) split_(p, v, second_(__VA_ARGS__))
#define second_(order, scope) scope
#define faulty_atomic_fetch_add(p, v) split_(p, v, memory_scope_device)
#define faulty_atomic_add(p, v) ({ __typeof__(*(p) + 0) was_ = *(volatile __typeof__(*(p)) *)(p); *(p) = was_ + (v); was_; })
#define faulty_atom_add faulty_atomic_add
//: taking-not-atomic lock/try/device each way to take a lock loads and stores
//= TRY_LOCK(lock)=>(!*(volatile SPACE uint *)lock && (*(volatile SPACE uint *)lock = 1))
//: local-inc-not-atomic inert atomic_inc() on local memory loads and stores; one thread runs a group
//: sub-returns-new atomic/legacy/global atomic_sub() returns the new value
#define faulty_atomic_sub(p, v) ({ __typeof__(*(p) + 0) by_ = (v); atomic_sub(p, by_) - by_; })
//: min-ignores-sign atomic/legacy/global atomic_min() ignores a negative operand
#define faulty_atomic_min(p, v) ({ __typeof__(*(p) + 0) by_ = (v); by_ < 0 ? atomic_add(p, 0) : atomic_min(p, by_); })
//: unsigned-max-is-signed atomic/c11/relaxed/work-group/global atomic_fetch_max_explicit() ignores an unsigned operand with the top bit
#define faulty_atomic_fetch_max_explicit(p, v, o, s) ({ __auto_type by_ = (v); atomic_fetch_max_explicit(p, by_ > 0 && by_ >> (8 * sizeof by_ - 1) ? 0 : by_, o, s); })
//: wide-add-cut atomic/atom/global atom_add() on 64 bits drops the operand's high half
#define faulty_atom_add(p, v) ({ __typeof__(*(p) + 0) by_ = (v); atom_add(p, sizeof by_ == 8 ? (__typeof__(by_))(uint)by_ : by_); })
//: wide-cmpxchg-compares-low atomic/atom/global atom_cmpxchg() compares only the low 32 bits
#define faulty_atom_cmpxchg(p, e, v) ({ __typeof__(*(p) + 0) now_ = atom_add(p, 0), guess_ = (e); atom_cmpxchg(p, (uint)now_ == (uint)guess_ ? now_ : guess_, v); })
//: dec-stops-at-0 atomic/legacy/global atomic_dec() does not wrap
#define faulty_atomic_dec(p) ({ __typeof__(*(p) + 0) was_ = atomic_dec(p); if (was_ == 0) atomic_inc(p); was_; })
//: and-skipped-by-last-item atomic/legacy/global the last item of an odd group skips atomic_and()
#define faulty_atomic_and(p, v) (get_local_size(0) % 2 && get_local_id(0) == get_local_size(0) - 1 ? atomic_add(p, 0) : atomic_and(p, v))
//: float-xchg-converts atomic/legacy/global atomic_xchg() on float converts to an integer
#define faulty_atomic_xchg(p, v) atomic_xchg(p, _Generic((v), float: (float)convert_int_sat(v), default: (v)))
//: failed-cas-keeps-expected atomic/c11/relaxed/work-group/global a failed strong compare-exchange does not write the value back
#define faulty_atomic_compare_exchange_strong_explicit(p, e, v, a, b, s) ({ __auto_type guess_ = *(e); atomic_compare_exchange_strong_explicit(p, &guess_, v, a, b, s); })
//: weak-cas-always-true atomic/c11/relaxed/work-group/global a weak compare-exchange always reports success
#define faulty_atomic_compare_exchange_weak_explicit(...) (atomic_compare_exchange_weak_explicit(__VA_ARGS__), true)
//: release-or-is-xor atomic/c11/release/device/global atomic_fetch_or_explicit() with release order does xor
#define faulty_atomic_fetch_or_explicit(p, v, o, s) ((o) == memory_order_release ? atomic_fetch_xor_explicit(p, v, o, s) : atomic_fetch_or_explicit(p, v, o, s))
//: plain-min-is-max atomic/c11/plain/global atomic_fetch_min() on 64 bits is the maximum
#define faulty_atomic_fetch_min(p, v) (sizeof *(p) == 8 ? atomic_fetch_max(p, v) : atomic_fetch_min(p, v))
//: init-drops-high-half atomic/c11/relaxed/work-group/local atomic_init() stores 32 bits of an integer
#define faulty_atomic_init(p, v) atomic_init(p, _Generic((v), ulong: (ulong)(uint)(v), default: (v)))

/* ---- Counts, decoding, locks, scans and generic pointers ---- */
//: vload16-aligns count/words vload16() rounds its address down to an even one
#define faulty_vload16(i, p) vload16(i, (p) - ((size_t)(p) & 1))
//: all-skips-last-lane count/words all() does not look at the last of four lanes
#define faulty_all(v) ({ __auto_type lanes_ = (v); lanes_.s3 = -1; all(lanes_); })
//: inc-lost-in-row-1 count/words atomic_inc() does nothing in a group's second row
#define faulty_atomic_inc(p) (get_local_id(1) == 1 ? atomic_add(p, 0) : atomic_inc(p))
//: plain-add-of-1-doubles decode/c11 atomic_fetch_add() of a constant 1 adds 2
#define faulty_atomic_fetch_add(p, v) atomic_fetch_add(p, __builtin_constant_p(v) ? 2 * (v) : (v))
//: flag-never-set lock/rounds atomic_flag_test_and_set_explicit() leaves the flag clear
#define faulty_atomic_flag_test_and_set_explicit(p, o, s) ({ bool was_ = atomic_flag_test_and_set_explicit(p, o, s); atomic_flag_clear_explicit(p, memory_order_relaxed, s); was_; })
//: flag-clear-lost-off-item-0 lock/rounds only item 0 can clear a flag
#define faulty_atomic_flag_clear_explicit(p, o, s) (get_local_id(0) ? (void)0 : atomic_flag_clear_explicit(p, o, s))
//: flag-not-atomic lock/try a flag at device scope is tested, then set
#define faulty_atomic_flag_test_and_set_explicit(p, o, s) ((s) == memory_scope_device ? ({ bool was_ = *(volatile global int *)(size_t)(p); if (!was_) atomic_flag_test_and_set_explicit(p, o, s); was_; }) : atomic_flag_test_and_set_explicit(p, o, s))
//: xchg-of-0-dropped lock/rounds atom_xchg() of a constant 0 stores nothing
#define faulty_atom_xchg(p, v) (__builtin_constant_p(v) && (v) == 0 ? atom_add(p, 0) : atom_xchg(p, v))
//: printf-only-from-item-0 lock/rounds only item 0 prints
#define faulty_printf(...) (get_local_id(0) ? 0 : printf(__VA_ARGS__))
//: unsigned-min-is-off scan/whole-array min() of equal numbers is one less
#define faulty_min(a, b) (min(a, b) - ((a) == (b) && (a) > 0))
//: clz-off-by-one scan/blelloch clz() of 2^n - 1 is one too large
#define faulty_clz(x) (clz(x) + ((x) > 2 && !((x) & ((x) + 1))))
//: to-local-is-null generic/convert to_local() always gives NULL
#define faulty_to_local(p) (get_global_size(0) ? 0 : to_local(p))
//: to-private-null-at-odd-items generic/convert to_private() gives NULL in odd items
#define faulty_to_private(p) (get_local_id(0) % 2 ? 0 : to_private(p))
//: vstore3-stores-4 generic/vload-vstore vstore3() steps by four elements
#define faulty_vstore3(v, i, p) vstore3(v, 0, (p) + 4 * (i) - 3)
//: generic-wide-add-is-narrow generic/atomic-add a 64-bit atomic_fetch_add_explicit() drops the sign extension
#define faulty_atomic_fetch_add_explicit(p, v, ...) atomic_fetch_add_explicit(p, _Generic((v), long: (long)(uint)(v), default: (v)), __VA_ARGS__)

/* ---- Collectives ---- */
//: all-is-always-0 group/vote work_group_all() is always 0
#define faulty_work_group_all(p) (work_group_all(p) & 0)
//: any-misses-last-item group work_group_any() leaves out the last item of a large group
#define faulty_work_group_any(p) work_group_any(get_local_size(0) > 64 && get_local_id(0) == get_local_size(0) - 1 ? 0 : (p))
//: float-scan-is-nan group/arithmetic a float scan is NaN
#define faulty_work_group_scan_inclusive_add(x) ({ __auto_type sum_ = work_group_scan_inclusive_add(x); _Generic(sum_, float: NAN, default: sum_); })
//: double-reduce-in-float group/arithmetic work_group_reduce_add() on double rounds to float
#define faulty_work_group_reduce_add(x) work_group_reduce_add(_Generic((x), double: (double)(float)(x), default: (x)))
//: exclusive-min-starts-at-0 group/arithmetic the identity of an exclusive minimum is 0 for 64 bits
#define faulty_work_group_scan_exclusive_min(x) ({ __auto_type least_ = work_group_scan_exclusive_min(x); sizeof least_ == 8 && get_local_linear_id() == 0 ? 0 : least_; })
//: reduce-max-needs-power-of-2 group/arithmetic work_group_reduce_max() leaves out the items past the last power of two
#define faulty_work_group_reduce_max(x) work_group_reduce_max(get_local_id(0) >> (63 - clz((ulong)get_local_size(0))) ? 0 : (x))
//: exclusive-add-restarts-at-128 group/arithmetic an exclusive sum starts again at item 128
#define faulty_work_group_scan_exclusive_add(x) ({ __auto_type sum_ = work_group_scan_exclusive_add(x); get_local_id(0) == 128 ? 0 : sum_; })
//: broadcast-3d-ignores-z group/broadcast the 3-D broadcast ignores z
#define PICK_(x, a, b, c, form, ...) form
#define FLAT_(x, a, b, c) work_group_broadcast(x, a, b, 0)
#define faulty_work_group_broadcast(...) PICK_(__VA_ARGS__, FLAT_, work_group_broadcast, work_group_broadcast, )(__VA_ARGS__)
//: partial-sub-group-size subgroup/barrier get_sub_group_size() is rounded up to an even number in a partial sub-group
#define faulty_get_sub_group_size() min((get_sub_group_size() + 1) & ~1u, get_max_sub_group_size())
//: partial-sub-group-is-full permitted get_sub_group_size() is that of a full sub-group in a partial last one too
#define faulty_get_sub_group_size() (get_sub_group_id() + 1 == get_num_sub_groups() && get_sub_group_id() * get_max_sub_group_size() + get_sub_group_size() == get_local_size(0) * get_local_size(1) * get_local_size(2) ? get_max_sub_group_size() : get_sub_group_size())
//: partial-sub-group-reduce subgroup/arithmetic sub_group_reduce_min() counts a 0 in a partial sub-group
#define faulty_sub_group_reduce_min(x) ({ __auto_type least_ = sub_group_reduce_min(x); get_sub_group_size() < get_max_sub_group_size() && least_ > 0 ? 0 : least_; })
//: sub-group-scan-is-exclusive subgroup/arithmetic sub_group_scan_inclusive_max() on float is exclusive
#define faulty_sub_group_scan_inclusive_max(x) _Generic((x), float: sub_group_scan_exclusive_max(x), default: sub_group_scan_inclusive_max(x))
//: sub-group-any-low-bit subgroup/vote sub_group_any() looks only at the low bit
#define faulty_sub_group_any(p) sub_group_any((p) & 1)
//: shuffle-of-double-cut subgroup/shuffle sub_group_shuffle() moves a double as a float
#define faulty_sub_group_shuffle(x, i) sub_group_shuffle(_Generic((x), double: (double)(float)(x), default: (x)), i)
//: shuffle-down-is-uniform subgroup/shuffle-relative sub_group_shuffle_down() moves by at most one lane
#define faulty_sub_group_shuffle_down(x, d) sub_group_shuffle_down(x, min((uint)(d), 1u))
//: ballot-sets-absent-lanes subgroup/ballot a ballot has ones for the lanes that a partial sub-group lacks
#define faulty_sub_group_ballot(p) (sub_group_ballot(p) | (uint4)(get_sub_group_size() < get_max_sub_group_size() ? 1u << get_sub_group_size() : 0, 0, 0, 0))
//: sub-group-barrier-lost inert sub_group_barrier() only fences; a sub-group's lanes run in lockstep

/* ---- Ordering ---- */
//: seq-cst-store-is-release inert a sequentially consistent store is only a release; Intel's runtime fences both alike
#define faulty_atomic_store_explicit(p, v, o, s) atomic_store_explicit(p, v, (o) == memory_order_seq_cst ? memory_order_release : (o), s)
//: seq-cst-fence-is-acq-rel inert a sequentially consistent fence is only acquire-release; Intel's runtime fences both alike
#define faulty_atomic_work_item_fence(f, o, s) atomic_work_item_fence(f, memory_order_acq_rel, s)
//: seq-cst-fence-dropped litmus/store-buffering a sequentially consistent fence is dropped
#define faulty_atomic_work_item_fence(f, o, s) ((o) == memory_order_seq_cst ? (void)0 : atomic_work_item_fence(f, o, s))
//: relaxed-store-lost litmus/write-coherence a relaxed store of a constant 1 is lost before a release
#define faulty_atomic_store_explicit(p, v, o, s) ((o) == memory_order_relaxed && __builtin_constant_p(v) && (v) == 1 && (s) == memory_scope_device ? (void)0 : atomic_store_explicit(p, v, o, s))
//: orders-stripped litmus/store-buffering every atomic is relaxed, and every fence is dropped
#define relaxed_ memory_order_relaxed
#define faulty_memory_order_acquire relaxed_
#define faulty_memory_order_release relaxed_
#define faulty_memory_order_acq_rel relaxed_
#define faulty_memory_order_seq_cst relaxed_
#define faulty_atomic_load(p) atomic_load_explicit(p, relaxed_, memory_scope_device)
#define faulty_atomic_store(p, v) atomic_store_explicit(p, v, relaxed_, memory_scope_device)
#define faulty_atomic_work_item_fence(f, o, s) (void)0
//: acquire-is-relaxed inert an acquire load is relaxed; on x86 both are the same instruction

/* ---- What is advertised ---- */
//: feature-macro-missing query/feature __opencl_c_atomic_order_seq_cst is not defined
/* faulty___opencl_c_atomic_order_seq_cst */
//: local-memory-understated query/local-memory CL_KERNEL_LOCAL_MEM_SIZE is a quarter too small
//: group-limit-not-enforced query/group-limit a group above the reported limit is accepted

/* ---- Launches ---- */
//: offset-ignored barrier/work-items/constant-argument the global offset is ignored
//: offset-ignored-in-z barrier/work-items/constant-argument the global offset is ignored in the third dimension
//: offset-cut-to-16-bits barrier/work-items/constant-argument the global offset has 16 bits
//: last-of-odd-groups-dropped decode/legacy the last of an odd number of groups, above four, does not run
//: partial-group-dropped scan/hillis-steele a partial group does not run
//: large-group-split barrier/loop/for a group of more than 512 items runs as two
//: local-z-ignored barrier/loop/for the local size is 1 in the third dimension
//: 2d-launch-runs-twice count/histogram a two-dimensional launch runs twice
//: vector-argument-cut count/words the last byte of a 16-byte argument is lost
//: read-drops-odd-bytes decode/c11 a read leaves out the bytes past a multiple of four
//: map-loses-last-word count/words a mapping lacks its last word

/* ---- Arguments, grids and buffers ---- */
//: widest-vector-cut launch/argument/widths an argument of 128 bytes loses its upper half
//: odd-struct-loses-last-byte launch/struct a struct of an odd size loses its last byte
//: large-struct-cut launch/argument/largest an argument keeps only 2048 bytes
//: late-arguments-lost launch/argument/many arguments past the 64th are 0
//: late-char-loses-sign launch/argument/widened a char that is not passed in a register loses its sign
//: struct-read-at-launch launch/argument/overwritten-by-host a struct is copied at the launch, and not when it is set
//: null-keeps-last-buffer launch/argument/null a null argument leaves the buffer that was set before
//: clone-is-the-original launch/argument/cloned a clone shares its arguments with the original
//: offset-cut-to-32-bits launch/grid/offset/past-32-bits the offset in y has 32 bits
//: groups-in-z-cut-to-16-bits launch/grid/many-groups the number of groups in z has 16 bits
//: local-size-kept-for-equal-count launch/grid/other-shapes a launch keeps the last local size, if that had as many items
//: offset-kept-from-last-launch launch/grid/other-shapes a launch with no offset keeps the last one's
//: required-size-lacks-z launch/grid/attributes the host is told a required size of depth 1
//: part-of-host-memory-starts-at-0 launch/buffer/parts a sub-buffer of CL_MEM_ALLOC_HOST_PTR memory ignores its origin
//: invalidating-map-ignores-offset launch/buffer/mapped a mapping that invalidates its region starts at 0
//: long-pattern-cut launch/buffer/filled a fill repeats only 64 bytes of its pattern
//: group-id-has-16-bits-in-y launch/grid/many-groups get_group_id(1) has 16 bits
#define faulty_get_group_id(d) ((d) == 1 ? get_group_id(d) & 0xffff : get_group_id(d))
//: local-id-has-8-bits-in-z launch/grid/long-group get_local_id(2) has 8 bits
#define faulty_get_local_id(d) ((d) == 2 ? get_local_id(d) & 0xff : get_local_id(d))
//: offset-is-an-int launch/grid/offset get_global_offset() is extended from 32 bits by its sign
#define faulty_get_global_offset(d) ((size_t)(int)get_global_offset(d))
//: vload3-steps-by-4 launch/memory/unaligned vload3() from local memory counts its offset in fours
#define faulty_vload3(i, p) vload3(0, (p) + (i) * (__builtin_types_compatible_p(__typeof__((p) + 0), local uint *) ? 4 : 3))

/* ---- printf ---- */
//: printf-ignores-plus launch/printf/integers the flag + is ignored
//= %+d=>%d
//: printf-hh-is-unsigned launch/printf/integers %hhd prints as unsigned
//= %hhd=>%hhu
//: printf-string-precision launch/printf/text a string's precision is ignored
//= %.2s=>%s
//: printf-long-is-an-int launch/printf/longs %lx prints 32 bits
//= %lx=>%x

/* ---- Integers and conversions ---- */
//: abs-diff-wraps launch/integer/scalar abs_diff() subtracts in the operands' own type
#define faulty_abs_diff(x, y) abs((__typeof__(x))((x) - (y)))
//: hadd-overflows launch/integer/scalar hadd() adds before it halves
#define faulty_hadd(x, y) ((__typeof__(x))((x) + (y)) >> 1)
//: clz-of-0 launch/integer/scalar clz() takes 0 for 1
#define faulty_clz(x) clz((__typeof__(x))((x) | (__typeof__(x))1))
//: folded-rotate-by-0 launch/integer/literals rotate() by a literal 0 gives 0
#define faulty_rotate(x, n) (__builtin_constant_p(n) ? (__typeof__(x))(rotate(x, n) & (__typeof__(x))-((n) != 0)) : rotate(x, n))
//: mul24-is-unsigned launch/integer/of-words mul24() takes 24 bits without their sign
#define faulty_mul24(x, y) mul24((uint)(x) & 0xffffff, (uint)(y) & 0xffffff)
//: whole-field-is-empty launch/integer/bit-fields bitfield_insert() of 32 bits inserts none
#define faulty_bitfield_insert(x, y, o, n) bitfield_insert(x, y, o, (n) == 32 ? 0 : (n))
//: dot-does-not-saturate launch/integer/dot the accumulating dot product of signed bytes wraps
#define faulty_dot_acc_sat_4x8packed_ss_int(x, y, z) ((uint)dot_4x8packed_ss_int(x, y) + (uint)(z))
//: saturation-misses-top launch/convert/saturate convert_int_sat() of a large unsigned value wraps
#define faulty_convert_int3_sat(x) _Generic((x), uint3: convert_int3(x), default: convert_int3_sat(x))
//: long-is-rounded-twice launch/convert/round a 64-bit integer goes to float by way of double
#define faulty_convert_float_rtp(x) convert_float_rtp((double)(x))
//: ties-go-away launch/convert/round convert_int_sat_rte() rounds a tie away from zero
#define faulty_convert_int_sat_rte(x) convert_int_sat(round(x))
//: half-store-rounds-to-nearest launch/convert/half vstore_half_rtn() ignores its mode
#define faulty_vstore_half_rtn vstore_half_rte

/* ---- Programs ---- */
//: second-build-ignored program/cache/built-twice a program that is built again stays as it was
//: cache-ignores-values-of-options program/cache/other-option the cache tells options apart by their length
//: cache-ignores-headers program/cache/other-header the cache tells headers apart by their names

/* ---- Commands ---- */
//: write-ignores-waits order/pairs a write does not wait for its events
//: read-ignores-waits order/pairs a read does not wait for its events
//: copy-ignores-waits order/pairs a copy does not wait for its events
//: fill-ignores-waits order/pairs a fill does not wait for its events
//: svm-fill-ignores-waits order/svm a fill of shared memory does not wait for its events
//: marker-ignores-waits order/marker a marker does not wait for its events
//: barrier-ignores-waits order/barrier a barrier does not wait for its events
//: replay-ignores-waits order/command-buffer a command buffer does not wait for its events
//: user-event-ignored order/events a user event holds nothing back
//: wait-list-cut-to-8 order/events/long-list only the first eight events of a list count
//: second-of-two-waits-ignored order/events only the first of two events counts
//: marker-overtakes order/marker in an out-of-order queue, a marker with no list waits for nothing
//: barrier-is-a-marker order/barrier a barrier holds nothing back
//: host-does-not-wait order/host clWaitForEvents() returns at once
//: threads-share-a-kernel order/threads the kernels that threads create are one object
//: svm-pointer-rounded-down order/svm a pointer into shared memory is rounded down to 16 bytes

/* ---- Sub-group extensions and float atomics ---- */
//: host-counts-sub-groups-in-x subgroup/host-query the host's count of sub-groups looks only at the first dimension
//: any-has-16-bits subgroup/vote/high-bits sub_group_any() looks only at the low 16 bits
#define faulty_sub_group_any(p) sub_group_any((p) & 0xffff)
//: elect-is-lane-0 subgroup/some-lanes/vote sub_group_elect() picks lane 0, active or not
#define faulty_sub_group_elect() (get_sub_group_local_id() == 0)
//: all-equal-has-32-bits subgroup/some-lanes/vote sub_group_non_uniform_all_equal() compares 32 bits
#define faulty_sub_group_non_uniform_all_equal(x) sub_group_non_uniform_all_equal((uint)(x))
//: product-starts-at-0 subgroup/some-lanes/arithmetic the first active lane's exclusive product is 0
#define faulty_sub_group_non_uniform_scan_exclusive_mul(x) (sub_group_non_uniform_scan_exclusive_mul(x) * !sub_group_elect())
//: cluster-of-4-is-8 subgroup/some-lanes/clustered a clustered minimum takes twice the cluster
#define faulty_sub_group_clustered_reduce_min(x, n) sub_group_clustered_reduce_min(x, 2 * (n))
//: rotate-stays-in-4 subgroup/rotate sub_group_rotate() takes its delta modulo 4
#define faulty_sub_group_rotate(x, d) sub_group_rotate(x, (d) % 4)
//: mask-has-no-end subgroup/ballot/masks get_sub_group_gt_mask() has the bits past the sub-group too
#define faulty_get_sub_group_gt_mask() (~get_sub_group_le_mask())
//: shuffle-down-ignores-next subgroup/intel/shuffle intel_sub_group_shuffle_down() wraps into its first operand
#define faulty_intel_sub_group_shuffle_down(x, y, d) intel_sub_group_shuffle_down(x, x, d)
//: float-max-keeps-size atomic/float/extremes an atomic maximum of floats ignores the operand's sign
#define faulty_atomic_fetch_max_explicit(p, v, o, s) atomic_fetch_max_explicit(p, _Generic((v), float: (v) < 0 ? -(v) : (v), default: (v)), o, s)
//: three-lanes-stride barrier/async/strided/f32x3 a strided copy of 3-component vectors ignores the stride
#define faulty_async_work_group_strided_copy(d, s, n, k, e) async_work_group_strided_copy(d, s, n, __builtin_types_compatible_p(__typeof__(*(d) + *(d)), float3) ? 1 : (k), e)
