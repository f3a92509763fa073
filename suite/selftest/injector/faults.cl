/* The faults of `make mutants`. Each begins with a line
 *
 *     //: NAME PATTERN DESCRIPTION
 *
 * PATTERN names the tests to try first; it saves time and has no say in the score. After "full:" they run in
 * that profile, for a fault of one overload that `default` does not sample. "inert" in its place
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

/* ---- Floating point ---- */
//: unsafe-math-forced math/optimiser every program is built with -cl-unsafe-math-optimizations
//: denormals-flushed math/optimiser/denormals every program is built with -cl-denorms-are-zero
//: finite-math-forced inert every program is built with -cl-finite-math-only
//: signed-zeros-dropped math/optimiser/zeros every program is built with -cl-no-signed-zeros
//: contraction-pragma-ignored math/optimiser/contraction-off FP_CONTRACT OFF has no effect
//= FP_CONTRACT OFF=>FP_CONTRACT ON
//: round-adds-a-half math/round round() adds a half and cuts, which is wrong just below a half
#define faulty_round(x) trunc(x + copysign((__typeof__(x))0.5f, x))
//: rint-ties-away math/rint rint() takes a tie away from zero
#define faulty_rint(x) round(x)
//: ceil-loses-negative-zero math/ceil ceil() gives +0 between -1 and 0
#define faulty_ceil(x) (x < 0 && x > -1 ? (__typeof__(x))0 : ceil(x))
//: floor-flushes math/floor floor() takes a negative subnormal for -0
#define faulty_floor(x) floor(isfinite(x) && !isnormal(x) ? x * 0 : x)
//: fmax-keeps-nan math/fmax fmax() gives its second operand if that is a NaN
#define faulty_fmax(x, y) (isnan((__typeof__(x))(y)) ? (__typeof__(x))(y) : fmax(x, y))
//: fma-unfused math/fma fma() rounds its product
#define faulty_fma(x, y, z) ({ volatile __auto_type product_ = (x) * (y); product_ + (z); })
//: hypot-overflows math/hypot hypot() squares its operands without scaling them down
#define faulty_hypot(x, y) (isinf(x * x) ? (__typeof__(x))INFINITY : hypot(x, y))
//: expm1-series-ends-early math/expm1 expm1() subtracts 1 from exp() from 2^-6 up
#define faulty_expm1(x) (fabs(x) < (__typeof__(x))0x1p-6f ? expm1(x) : exp(x) - 1)
//: log1p-drops-correction math/log1p log1p() takes the logarithm of the rounded sum from 2^-5 up
#define faulty_log1p(x) (fabs(x) < (__typeof__(x))0x1p-5f ? log1p(x) : log(1 + x))
//: sin-of-huge-argument math/sin sin() reduces an argument above 2^100 by a rounded 2 pi
#define faulty_sin(x) sin(fabs(x) > (__typeof__(x))0x1p100f ? fmod(x, (__typeof__(x))(2 * M_PI_F)) : x)
//: tanh-overflows math/tanh tanh() gives NaN where the square of exp() overflows, and exp() does not
#define faulty_tanh(x) (isinf(exp(2 * x)) && !isinf(exp(x)) ? (__typeof__(x))NAN : tanh(x))
//: sinh-overflows-early math/sinh sinh() overflows where exp() does
#define faulty_sinh(x) (isinf(exp(fabs(x))) ? x * (__typeof__(x))INFINITY : sinh(x))
//: exp-flushes-result math/exp exp() gives 0 for a subnormal
#define faulty_exp(x) (x < 0 && !isnormal(exp(x)) ? (__typeof__(x))0 : exp(x))
//: pow-of-one-and-nan math/pow pow(1, NaN) is NaN
#define faulty_pow(x, y) (isnan(y) && x == 1 ? y : pow(x, y))
//: atan2-ignores-sign-of-zero math/atan2 atan2() takes a second operand of -0 for +0
#define faulty_atan2(x, y) atan2(x, y == 0 ? (__typeof__(y))0 : y)
//: sqrt-by-reciprocal math/sqrt sqrt() multiplies by rsqrt(), which is too far off for double
#define faulty_sqrt(x) (isnormal(x) ? x * rsqrt(x) : sqrt(x))
//: ilogb-of-subnormal math/ilogb ilogb() is one too large for a subnormal
#define faulty_ilogb(x) ilogb(isnormal(x) ? x : x + x)
//: modf-of-infinity math/modf modf() gives NaN for an infinity
#define faulty_modf(x, p) ({ __auto_type part_ = modf(x, p); isinf(x) ? x - x : part_; })
//: fract-reaches-one math/fract fract() gives 1 for a small negative number
#define faulty_fract(x, p) ({ __auto_type part_ = fract(x, p); isnormal(x) ? x - floor(x) : part_; })
//: third-lane-of-log math/log log() of a float3 repeats its second lane
#define faulty_log(x) ({ __auto_type all_ = log(x); if (_Generic(all_, float3: 1, default: 0)) ((private float *)&all_)[2] = ((private float *)&all_)[1]; all_; })
//: relaxed-exp2-too-loose math/exp2/f32/relaxed exp2() has 16 good bits under -cl-fast-relaxed-math
#ifdef __FAST_RELAXED_MATH__
#define faulty_exp2(x) (exp2(x) * (1 + 0x1p-16f))
#else
#define faulty_exp2(x) exp2(x)
#endif
//: isless-true-for-nan math/isless isless() is the negation of isgreaterequal()
#define faulty_isless(x, y) (!isgreaterequal(x, y))
//: true-lane-is-one math/isinf isinf() gives 1 in a true lane, and not -1
#define faulty_isinf(x) (isinf(x) & (__typeof__(isinf(x)))1)
//: signbit-by-comparison math/signbit signbit() is false for -0
#define faulty_signbit(x) (signbit(x) && x != 0)
//: step-at-its-edge math/step step() is 0 at the edge itself
#define faulty_step(x, y) (x == y ? (__typeof__(y))0 : step(x, y))
//: smoothstep-is-linear-at-top math/smoothstep smoothstep() reaches 1 too soon
#define faulty_smoothstep(x, y, z) ({ __auto_type t_ = smoothstep(x, y, z); t_ > (__typeof__(z))0.98f ? (__typeof__(z))1 : t_; })
//: length-underflows math/length length() is 0 where the squares underflow
#define faulty_length(x) (length(x) * length(x) == 0 ? 0 : length(x))
//: conversion-rounds-ties-away math/convert/f32-to-i32 convert_int_rte() of a float takes a tie away from zero
#define faulty_convert_int_rte(x) _Generic((x), float: convert_int(round((float)(x))), default: convert_int_rte(x))
//: long-to-float-rounds-twice math/convert/i64-to-f32 convert_float() of a long goes through double
#define faulty_convert_float(x) _Generic((x), long: ({ volatile double wide_ = (x); (float)wide_; }), default: convert_float(x))
//: half-store-down-is-to-zero math/vstore_half vstore_half_rtn() rounds toward zero
//= vstore_half_rtn(=>vstore_half_rtz(
//: half-load-flushes math/vload_half vload_half() gives 0 for a subnormal half
#define faulty_vload_half(i, p) ({ float half_ = vload_half(i, p); fabs(half_) < 0x1p-14f ? half_ * 0 : half_; })

/* ---- Floating point, written without sight of the tests ---- */
//: pown-exponent-through-float math/pown/f32 pown() on float converts its exponent to float, so a large odd one turns even
#define bug_overload static inline __attribute__((overloadable, unused))
#define bug_widths(M, T) M(T, ) M(T, 2) M(T, 3) M(T, 4) M(T, 8) M(T, 16)
#define bug_same(T, N) bug_overload T##N faulty_pown(T##N x, int##N n) { return pown(x, n); }
#define bug_wrong(T, N) bug_overload T##N faulty_pown(T##N x, int##N n) { return abs(n) > 0x1000000u ? pow(x, convert_float##N(n)) : pown(x, n); }
bug_widths(bug_wrong, float)
#ifdef cl_khr_fp64
bug_widths(bug_same, double)
#endif
#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
bug_widths(bug_same, half)
#endif
//: ldexp-rounds-twice math/ldexp/f32 ldexp() of a float vector by a scalar scales in two steps, and rounds a subnormal result twice
#define bug_overload static inline __attribute__((overloadable, unused))
#define bug_same(T, K) bug_overload T faulty_ldexp(T x, K k) { return ldexp(x, k); }
#define bug_mixed(T, N) bug_same(T##N, int##N) bug_same(T##N, int)
#define bug_type(T) bug_same(T, int) bug_mixed(T, 2) bug_mixed(T, 3) bug_mixed(T, 4) bug_mixed(T, 8) bug_mixed(T, 16)
#define bug_wrong(N) bug_same(float##N, int##N) bug_overload float##N faulty_ldexp(float##N x, int k) { return k < -126 ? ldexp(ldexp(x, -126), k + 126) : ldexp(x, k); }
bug_same(float, int) bug_wrong(2) bug_wrong(3) bug_wrong(4) bug_wrong(8) bug_wrong(16)
#ifdef cl_khr_fp64
bug_type(double)
#endif
#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
bug_type(half)
#endif
//: half-fma-through-float math/fma/f16 fma() on half is computed in float and rounded again
#define bug_overload static inline __attribute__((overloadable, unused))
#define bug_widths(M, T) M(T, ) M(T, 2) M(T, 3) M(T, 4) M(T, 8) M(T, 16)
#define bug_same(T, N) bug_overload T##N faulty_fma(T##N a, T##N b, T##N c) { return fma(a, b, c); }
#define bug_wrong(T, N) bug_overload T##N faulty_fma(T##N a, T##N b, T##N c) { volatile float##N wide = fma(convert_float##N(a), convert_float##N(b), convert_float##N(c)); return convert_half##N(wide); }
bug_widths(bug_same, float)
#ifdef cl_khr_fp64
bug_widths(bug_same, double)
#endif
#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
bug_widths(bug_wrong, half)
#endif
//: pow-of-literal-half-is-sqrt math/optimiser/literal-operand scalar pow() with a constant exponent of 0.5 becomes sqrt(), which is wrong at -0 and -infinity
#define bug_scalar(v) _Generic((v), float: (v), double: (v), default: 0.0f)
#define faulty_pow(x, y) (__builtin_constant_p(bug_scalar(y)) && bug_scalar(y) == 0.5f ? sqrt((__typeof__(pow(x, y)))(x)) : pow(x, y))
//: cos-reduction-too-short math/cos/f64 cos() on double reduces with 86 bits of pi/2 below 2^20, and loses accuracy next to its zeros
#define bug_overload static inline __attribute__((overloadable, unused))
#define bug_widths(M, T) M(T, ) M(T, 2) M(T, 3) M(T, 4) M(T, 8) M(T, 16)
#define bug_same(T, N) bug_overload T##N faulty_cos(T##N x) { return cos(x); }
#define bug_wrong(T, N) bug_overload T##N faulty_cos(T##N x) { T##N n = rint(x * M_2_PI), r = fma(n, (T##N)-0x1.0b4611a626331p-34, fma(n, (T##N)-0x1.921fb544p0, x)), q = n - 4 * floor(n / 4); \
    return fabs(x) < 0x1p20 && (q == 1 || q == 3) ? (q - 2) * sin(r) : cos(x); }
bug_widths(bug_same, float)
#ifdef cl_khr_fp64
bug_widths(bug_wrong, double)
#endif
#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
bug_widths(bug_same, half)
#endif
//: local-frexp-of-small-subnormal math/frexp/f64 frexp() on double with a local pointer stores an exponent 32 too large when the high word is empty
#define bug_overload static inline __attribute__((overloadable, unused))
#define bug_widths(M, T) M(T, ) M(T, 2) M(T, 3) M(T, 4) M(T, 8) M(T, 16)
#define bug_in(S, T, N) bug_overload T##N faulty_frexp(T##N x, S int##N *e) { return frexp(x, e); }
#if __OPENCL_C_VERSION__ == 200 || defined __opencl_c_generic_address_space
#define bug_others(T, N) bug_in(global, T, N) bug_in(private, T, N) bug_in(generic, T, N)
#else
#define bug_others(T, N) bug_in(global, T, N) bug_in(private, T, N)
#endif
#define bug_same(T, N) bug_others(T, N) bug_in(local, T, N)
#define bug_wrong(T, N) bug_others(T, N) bug_overload T##N faulty_frexp(T##N x, local int##N *e) { int##N k; T##N m = frexp(x, &k); *e = k <= -1042 ? k + 32 : k; return m; }
bug_widths(bug_same, float)
#ifdef cl_khr_fp64
bug_widths(bug_wrong, double)
#endif
#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
bug_widths(bug_same, half)
#endif
//: remquo-short-quotient math/remquo/f64 remquo() on double takes the quotient's bits from a rounded division
#define bug_overload static inline __attribute__((overloadable, unused))
#define bug_widths(M, T) M(T, ) M(T, 2) M(T, 3) M(T, 4) M(T, 8) M(T, 16)
#if __OPENCL_C_VERSION__ == 200 || defined __opencl_c_generic_address_space
#define bug_spaces(M, T, N) M(global, T, N) M(local, T, N) M(private, T, N) M(generic, T, N)
#else
#define bug_spaces(M, T, N) M(global, T, N) M(local, T, N) M(private, T, N)
#endif
#define bug_same_in(S, T, N) bug_overload T##N faulty_remquo(T##N x, T##N y, S int##N *q) { return remquo(x, y, q); }
#define bug_wrong_in(S, T, N) bug_overload T##N faulty_remquo(T##N x, T##N y, S int##N *q) { int##N k; T##N r = remquo(x, y, &k), n = rint(x / y); \
    *q = convert_int##N(fabs(n) < 0x1p40 && r == r ? fmod(n, (T##N)128) : convert_double##N(k)); return r; }
#define bug_same(T, N) bug_spaces(bug_same_in, T, N)
#define bug_wrong(T, N) bug_spaces(bug_wrong_in, T, N)
bug_widths(bug_same, float)
#ifdef cl_khr_fp64
bug_widths(bug_wrong, double)
#endif
#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
bug_widths(bug_same, half)
#endif
//: distance-scale-misses-w math/distance/f32 distance() on float4 chooses its scale from x, y and z, so a huge w overflows
#define bug_overload static inline __attribute__((overloadable, unused))
#define bug_same(T, N) bug_overload T faulty_distance(T##N a, T##N b) { return distance(a, b); }
#define bug_narrow(T) bug_same(T, ) bug_same(T, 2) bug_same(T, 3)
bug_narrow(float)
bug_overload float faulty_distance(float4 a, float4 b)
{
    float4 d = fabs(a - b);
    return all(d.xyz < 0x1p60f) && d.w >= 0x1p60f ? sqrt(dot(d, d)) : distance(a, b);
}
#ifdef cl_khr_fp64
bug_narrow(double) bug_same(double, 4)
#endif
#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
bug_narrow(half) bug_same(half, 4)
#endif
//: double-select-tests-low-word math/select/f64 select() on scalar double tests only the low 32 bits of its condition
#define faulty_select(a, b, c) select(a, b, _Generic((a), double: (c) << 16 << 16, default: (c)))
//: sinpi-slow-path-per-half math/sinpi/f32 sinpi() on float8 and float16 does not take its slow path for a special value in the upper half alone
#define bug_overload static inline __attribute__((overloadable, unused))
#define bug_same(T) bug_overload T faulty_sinpi(T x) { return sinpi(x); }
#define bug_narrow(T) bug_same(T) bug_same(T##2) bug_same(T##3) bug_same(T##4)
#define bug_wrong(T) bug_overload T faulty_sinpi(T x) { T r = sinpi(x); return all(fabs(x.lo) < 0x1p23f) ? select((T)0, r, fabs(x) < 0x1p23f) : r; }
bug_narrow(float) bug_wrong(float8) bug_wrong(float16)
#ifdef cl_khr_fp64
bug_narrow(double) bug_same(double8) bug_same(double16)
#endif
#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
bug_narrow(half) bug_same(half8) bug_same(half16)
#endif
//: folded-fdim-drops-nan math/fdim/f32 fdim() of two scalar constants is folded as x > y ? x - y : 0, which loses a NaN
#define bug_scalar(v) _Generic((v), float: (v), double: (v), default: 0.0f)
#define bug_is_nan(v) (bug_scalar(v) != bug_scalar(v))
#define faulty_fdim(x, y) (__builtin_constant_p(bug_scalar(x)) && __builtin_constant_p(bug_scalar(y)) && _Generic((x), float: 1, double: 1, default: 0) && (bug_is_nan(x) || bug_is_nan(y)) ? (__typeof__(fdim(x, y)))0 : fdim(x, y))
//: exp2-table-entry-off math/exp2/f64 exp2() on double has one of its 256 table entries off by six ulp
#define bug_overload static inline __attribute__((overloadable, unused))
#define bug_widths(M, T) M(T, ) M(T, 2) M(T, 3) M(T, 4) M(T, 8) M(T, 16)
#define bug_same(T, N) bug_overload T##N faulty_exp2(T##N x) { return exp2(x); }
#define bug_wrong(T, N) bug_overload T##N faulty_exp2(T##N x) { T##N r = exp2(x); return rint(256 * (x - floor(x))) == 173 ? r * (1 + 0x1p-50) : r; }
bug_widths(bug_same, float)
#ifdef cl_khr_fp64
bug_widths(bug_wrong, double)
#endif
#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
bug_widths(bug_same, half)
#endif
//: half-store-loses-sticky-bits math/vstore_half/f64 vstore_half4_rtp() and vstorea_half4_rtp() of doubles ignore the low word when they round
#define bug_overload static inline __attribute__((overloadable, unused))
bug_overload float4 bug_high_word(float4 x) { return x; }
#ifdef cl_khr_fp64
bug_overload double4 bug_high_word(double4 x) { return isnan(x) ? x : as_double4(as_ulong4(x) >> 32 << 32); }
#endif
#define faulty_vstore_half4_rtp(x, i, p) vstore_half4_rtp(bug_high_word(x), i, p)
#define faulty_vstorea_half4_rtp(x, i, p) vstorea_half4_rtp(bug_high_word(x), i, p)
//: saturation-before-rounding math/convert/f32-to-u16 convert_ushortN_sat_rte() of float vectors tests the range before it rounds, so 65535.5 wraps to 0
#define bug_floats(N, v) _Generic((v), float##N: (v), default: (float##N)0)
#define bug_wraps(N, x) ({ __auto_type from_ = (x); float##N f_ = bug_floats(N, from_); convert_ushort##N##_sat_rte(from_) & ~convert_ushort##N(f_ >= 65535.5f && f_ < 65536.0f); })
#define faulty_convert_ushort2_sat_rte(x) bug_wraps(2, x)
#define faulty_convert_ushort3_sat_rte(x) bug_wraps(3, x)
#define faulty_convert_ushort4_sat_rte(x) bug_wraps(4, x)
#define faulty_convert_ushort8_sat_rte(x) bug_wraps(8, x)
#define faulty_convert_ushort16_sat_rte(x) bug_wraps(16, x)
//: half-log2-absolute-error math/half_log2 half_log2() has an absolute error of 2^-23 next to 1, like a hardware logarithm
#define bug_wrong(T) static inline __attribute__((overloadable, unused)) T faulty_half_log2(T x) { return x > 0.5f && x < 2.0f ? rint(log2(x) * 0x1p22f) * 0x1p-22f : half_log2(x); }
bug_wrong(float) bug_wrong(float2) bug_wrong(float3) bug_wrong(float4) bug_wrong(float8) bug_wrong(float16)

/* ---- Images ---- */
//: unsigned-read-extends-sign image/read/2d read_imageui() extends the sign of a channel of 16 bits
#define faulty_read_imageui(i, ...) ({ uint4 c_ = read_imageui(i, __VA_ARGS__); get_image_channel_data_type(i) == CLK_UNSIGNED_INT16 ? as_uint4(convert_int4(convert_short4(c_))) : c_; })
//: signed-read-lacks-alpha image/read/2d read_imagei() gives 0 for the alpha that a format lacks
#define faulty_read_imagei(i, ...) ({ int4 c_ = read_imagei(i, __VA_ARGS__); c_.w *= get_image_channel_order(i) != CLK_R; c_; })
//: bgra-read-unswizzled image/read/2d read_imagef() takes BGRA for RGBA
#define faulty_read_imagef(i, ...) ({ float4 c_ = read_imagef(i, __VA_ARGS__); get_image_channel_order(i) == CLK_BGRA ? c_.zyxw : c_; })
//: unorm16-read-by-power-of-two image/read/2d read_imagef() divides a channel of 16 bits by 65536
#define faulty_read_imagef(i, ...) (read_imagef(i, __VA_ARGS__) * (get_image_channel_data_type(i) == CLK_UNORM_INT16 ? 65535 / 65536.0f : 1))
//: snorm-read-below-minus-one image/read/2d read_imagef() gives the lowest code of a signed byte as -128/127
#define faulty_read_imagef(i, ...) ({ float4 c_ = read_imagef(i, __VA_ARGS__); get_image_channel_data_type(i) == CLK_SNORM_INT8 ? (c_ == -1 ? -128 / 127.0f : c_) : c_; })
//: luminance-read-as-red image/read/2d read_imagef() gives a luminance only in x
#define faulty_read_imagef(i, ...) (read_imagef(i, __VA_ARGS__) * (get_image_channel_order(i) == CLK_LUMINANCE ? (float4)(1, 0, 0, 1) : (float4)1))
//: unorm8-write-truncates image/write/2d write_imagef() rounds a byte down
#define faulty_write_imagef(i, at, c) write_imagef(i, at, get_image_channel_data_type(i) == CLK_UNORM_INT8 ? floor((c) * 255) / 255 : (c))
//: signed-write-wraps image/write/2d write_imagei() wraps a byte, where it should saturate
#define faulty_write_imagei(i, at, c) write_imagei(i, at, get_image_channel_data_type(i) == CLK_SIGNED_INT8 ? convert_int4(convert_char4(c)) : (c))
//: unsigned-write-saturates-early image/write/2d write_imageui() saturates a word as if it had a sign
#define faulty_write_imageui(i, at, c) write_imageui(i, at, min(c, (uint4)INT_MAX))
//: half-write-flushes image/write/2d write_imagef() loses the halves below 1/1024
#define faulty_write_imagef(i, at, c) write_imagef(i, at, get_image_channel_data_type(i) == CLK_HALF_FLOAT ? (fabs(c) < 0x1p-10f ? 0 : (c)) : (c))
//: width-has-12-bits image/query/2d get_image_width() is cut to 12 bits
#define faulty_get_image_width(i) (get_image_width(i) > 4096 ? get_image_width(i) & 4095 : get_image_width(i))
//: array-size-is-one-less image/query get_image_array_size() gives the last layer
#define faulty_get_image_array_size(i) (get_image_array_size(i) - 1)
//: srgb-order-told-as-plain image/query get_image_channel_order() takes sRGBA for RGBA
#define faulty_get_image_channel_order(i) (get_image_channel_order(i) == 0x10C1 ? CLK_RGBA : get_image_channel_order(i))
//: own-mirror-repeats image/sampler/source a sampler of the source repeats, where it should mirror
//= CLK_ADDRESS_##addressing=>(CLK_ADDRESS_##addressing == CLK_ADDRESS_MIRRORED_REPEAT ? CLK_ADDRESS_REPEAT : CLK_ADDRESS_##addressing)
//: own-border-is-edge image/sampler/source a sampler of the source has the edge for its border
//= CLK_ADDRESS_##addressing=>(CLK_ADDRESS_##addressing == CLK_ADDRESS_CLAMP ? CLK_ADDRESS_CLAMP_TO_EDGE : CLK_ADDRESS_##addressing)
//: own-filter-is-nearest image/sampler/source a sampler of the source does not filter
//= CLK_FILTER_##filter=>CLK_FILTER_NEAREST
//: host-mirror-repeats image/sampler/host/2d a sampler of the host repeats, where it should mirror
//: image-read-ignores-waits image/use/between-events a read of an image ignores its wait list
//: image-copy-ignores-waits image/use/between-events a copy between images ignores its wait list
//: image-fill-ignores-waits image/use/between-events a fill of an image ignores its wait list
//: image-write-ignores-row-pitch image/host/2d a write of an image takes the host's rows for tight
//: image-fill-from-row-0 image/host/2d a fill of an image ignores the y of its origin
//: image-to-buffer-loses-offset image/host/2d a copy from an image to a buffer begins at the buffer's start

/* ---- Overloads of built-in functions ---- */
//: ballot-counts-beyond-sub-group builtin/sub_group_ballot_find_msb sub_group_ballot_find_msb() sees the bits beyond the sub-group
#define faulty_sub_group_ballot_find_msb(b) ((b).w ? 127 - clz((b).w) : sub_group_ballot_find_msb(b))
//: rhadd-of-8-lanes-rounds-down builtin/rhadd rhadd() of eight lanes rounds down
#define faulty_rhadd(a, b) (vec_step(a) == 8 ? hadd(a, b) : rhadd(a, b))
//: sub-sat-of-4-lanes-wraps builtin/sub_sat sub_sat() of three or four lanes wraps
#define faulty_sub_sat(a, b) (vec_step(a) == 4 ? (__typeof__(sub_sat(a, b)))((a) - (b)) : sub_sat(a, b))
//: rotate-of-16-lanes-shifts builtin/rotate rotate() of sixteen lanes only shifts
#define faulty_rotate(a, b) (vec_step(a) == 16 ? (__typeof__(rotate(a, b)))((a) << (b)) : rotate(a, b))
//: clz-of-pairs-counts-ones builtin/clz clz() of two lanes counts the leading ones of a negative number
#define faulty_clz(a) (vec_step(a) == 2 ? clz(max((__typeof__(clz(a)))~(a), a)) : clz(a))
//: abs-diff-of-8-lanes-wraps builtin/abs_diff abs_diff() of eight lanes subtracts first
#define faulty_abs_diff(a, b) (vec_step(a) == 8 ? abs((__typeof__(max(a, b)))((a) - (b))) : abs_diff(a, b))
//: all-ignores-upper-lanes builtin/all all() of sixteen lanes is any()
#define faulty_all(a) (vec_step(a) == 16 ? any(a) : all(a))
//: select-tests-whole-lane builtin/select select() of four lanes tests a whole lane, and not its highest bit
#define faulty_select(a, b, c) (vec_step(a) == 4 ? select(a, b, (__typeof__(max(c, c)))((c) | -(c))) : select(a, b, c))
//: vload16-offset-wraps builtin/vload vload16() ignores its offset
#define faulty_vload16(offset, p) vload16(0, p)
//: vloada-half3-steps-by-3 math/vload_half vloada_half3() counts its offset in threes
#define faulty_vloada_half3 vload_half3
//: mul24-of-8-lanes-has-16-bits builtin/mul24 mul24() of eight lanes takes 16 bits of its second operand
#define faulty_mul24(a, b) mul24(a, vec_step(a) == 8 ? (b) & 0xffff : (b))

/* ---- Pipes and linking ---- */
//: reserved-write-ignores-order order/pipe a write to a reservation of a pipe swaps each pair of packets
#define FIFTH_(a, b, c, d, e, ...) e
#define RESERVED_(p, id, index, from) write_pipe(p, id, (index) ^ 1, from)
#define faulty_write_pipe(...) FIFTH_(__VA_ARGS__, RESERVED_, write_pipe, write_pipe, 0)(__VA_ARGS__)
//: barriers-of-helpers-dropped program/link/barrier-without-kernel a unit that has no kernel loses its barriers
