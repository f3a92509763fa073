/* What a device states of its images, one row each. It is included where IMAGE_LIMIT is defined.
 *
 * A row has its name in `enum trial_limit`; its member of `struct device`; its query, without
 * CL_DEVICE_; the least that the full profile allows; and for a reproducer, how another device's
 * answer must compare, and words for it. */

IMAGE_LIMIT(IMAGE_WIDTH, image_width, IMAGE2D_MAX_WIDTH, 8192, ">=", "pixels in a row")
IMAGE_LIMIT(IMAGE_HEIGHT, image_height, IMAGE2D_MAX_HEIGHT, 8192, ">=", "rows of pixels")
IMAGE_LIMIT(3D_WIDTH, volume_width, IMAGE3D_MAX_WIDTH, 2048, ">=", "pixels in a row in 3-D")
IMAGE_LIMIT(3D_HEIGHT, volume_height, IMAGE3D_MAX_HEIGHT, 2048, ">=", "rows of pixels in 3-D")
IMAGE_LIMIT(3D_DEPTH, volume_depth, IMAGE3D_MAX_DEPTH, 2048, ">=", "slices of pixels")
IMAGE_LIMIT(1D_BUFFER_WIDTH, buffer_pixels, IMAGE_MAX_BUFFER_SIZE, 65536,
            ">=", "pixels in a buffer")
IMAGE_LIMIT(IMAGE_LAYERS, image_layers, IMAGE_MAX_ARRAY_SIZE, 2048, ">=", "layers of images")
IMAGE_LIMIT(PITCH_ALIGNMENT, pitch_alignment, IMAGE_PITCH_ALIGNMENT, 1,
            "==", "pixels as the alignment of rows")
IMAGE_LIMIT(BASE_ALIGNMENT, base_alignment, IMAGE_BASE_ADDRESS_ALIGNMENT, 1,
            "<=", "pixels as the alignment of a host pointer")
IMAGE_LIMIT(READ_IMAGES, read_images, MAX_READ_IMAGE_ARGS, 128, ">=", "images to read")
IMAGE_LIMIT(WRITTEN_IMAGES, written_images, MAX_WRITE_IMAGE_ARGS, 8, ">=", "images to write")
