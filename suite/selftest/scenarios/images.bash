# shellcheck shell=bash disable=SC2154 # scenario.bash sets out, err and status
# Images and samplers, wherever a buffer goes.
. "$SOURCE/suite/selftest/shorthand.bash"

SAMPLED=image/sampler/host/2d/nearest/normalized/mirrored-repeat

require_images() {
    run suite "$SAMPLED"
    skip_if_lacking
    same "$status" 0
}

# header EXPECTED WIDTH: a kernel that copies the last pixel of a row, and then the border, into an image.
header() {
    cat <<EOF
/*!
[test]
kernel_name: k
global_size: 2 0 0
arg_in: 0 image char4 1 2 3 4 5 6 7 8 image_type 2d image_width $2 image_height 1 \\
    image_channel_order RGBA image_channel_data_type SIGNED_INT8
arg_in: 1 sampler normalized_coords 0 addressing_mode CLAMP filter_mode NEAREST
arg_out: 2 image char4 $1 image_type 2d image_width 2 image_height 1 \\
    image_channel_order RGBA image_channel_data_type SIGNED_INT8
!*/
kernel void k(read_only image2d_t from, sampler_t sampler, write_only image2d_t to)
{
    int x = get_global_id(0);
    write_imagei(to, (int2)(x, 0), read_imagei(from, sampler, (int2)(x + 1, 0)));
}
EOF
}

test_a_header_has_images_and_samplers() {
    prefer_oclgrind
    require_images
    header '5 6 7 8 0 0 0 0' 2 >right.cl
    header '5 6 7 8 5 6 7 8' 2 >wrong.cl
    header '5 6 7 8 0 0 0 0' 3 >short.cl
    header '5 6 7 8 0 0 0 0' 0 >empty.cl
    exits 0 try right.cl
    exits 1 try wrong.cl
    has "$out" 'expected 5, got 0'
    exits 2 try short.cl
    has "$err" short.cl:
    exits 2 try empty.cl
    has "$err" "'0' is no value for image_width"
}

test_a_wrong_image_is_shown() {
    require_images
    FAULT=host-mirror-repeats exits 1 suite "$SAMPLED" "$BROKEN" --out results
    grep -q '"picture":"' results/results.jsonl
    grep -q '"picture"' results/report.html
}

slow_a_wrong_image_is_reproduced() {
    require_images
    export FAULT=host-mirror-repeats
    same_calls run "$SAMPLED" --device "$(device)" --seed 7 --expected none --local 32 --global 64
}

test_images_are_exported() {
    require_images
    exits 0 clcheck export "$SAMPLED" --seed 7 --out e
    exits 0 make -s -C e check CFLAGS='-Wall -Wextra -Werror'
    FAULT=host-mirror-repeats exits 2 make -s -C e check RUN="$D/broken"
    has "$out" 'BUG: '
}

slow_images_go_to_a_remote_device_and_by_other_routes() {
    require_images
    exits 0 suite "$SAMPLED" image/host/2d/write --via source --via binary --via link --out here
    exits 0 suite "$SAMPLED" image/host/2d/write --via source --via binary --via link --out there --remote clcheck
    same_cases here there
}
