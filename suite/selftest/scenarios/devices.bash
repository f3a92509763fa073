# shellcheck shell=bash disable=SC2154 # scenario.bash sets out, err, status, job and worker
# Drivers that cannot be loaded, listed or asked.

test_a_broken_driver_does_not_hide_the_others() {
    mkdir vendors
    cp "${OCL_ICD_VENDORS:-/etc/OpenCL/vendors}"/*.icd vendors
    echo libabsent.so >vendors/0.icd
    OCL_ICD_VENDORS=$D/vendors exits 1 clcheck run decode/legacy --local 2 --global 4 --out o
    has "$err" '0.icd: libabsent.so'
    has "$(cases o status)" pass
}

slow_a_driver_that_dies_as_it_is_listed_is_an_error() {
    FAULT=segfault-in-listing exits 2 clcheck devices "$BROKEN"
    has "$err" 'signal 11'
}

# is_reported NUMBER NAME: the failure of that query of clGetDeviceInfo is.
is_reported() {
    FAULT_QUERY=$1 exits 1 one_case "$BROKEN"
    has "$out" PROBLEM
    has "${out#*PROBLEM}" "$2"
}

slow_a_query_that_fails_is_the_drivers_error() {
    is_reported 0x1023 CL_DEVICE_LOCAL_MEM_SIZE
    is_reported 0x1030 CL_DEVICE_EXTENSIONS
    is_reported 0x102e CL_DEVICE_PROFILE
    is_reported 0x102a CL_DEVICE_QUEUE_
}

slow_a_named_driver_must_offer_a_device() {
    local icd installed=()
    echo 'void *clGetExtensionFunctionAddress(void) { return 0; }' >empty.c
    cc -shared -fPIC empty.c -o empty.so
    for icd in "${OCL_ICD_VENDORS:-/etc/OpenCL/vendors}"/*.icd; do
        installed+=(--icd "$icd")
    done
    exits 1 clcheck run decode/legacy --local 2 --global 4 "${installed[@]}" --icd "$D/empty.so"
    has "$out" 'empty.so: it offers no device'
}

test_a_driver_can_be_named_without_its_directory() {
    local library icds=("${OCL_ICD_VENDORS:-/etc/OpenCL/vendors}"/pocl*.icd)
    [[ -e ${icds[0]} ]] || skip "needs PoCL's .icd file"
    library=$(<"${icds[0]}")
    LD_LIBRARY_PATH=$(dirname "$library"):${LD_LIBRARY_PATH:-} exits 0 clcheck devices --icd "${library##*/}"
    exits 2 clcheck devices --icd libabsent.so
    has "$err" 'libabsent.so: cannot open'
}
