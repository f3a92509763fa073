# shellcheck shell=bash
# The layer of `capture` suits loaders that are older or newer than the headers it is built with.

# is_taken_in ARGUMENT...: by samples/loader.c, with these arguments.
is_taken_in() {
    cc -Wall -Werror "$SAMPLES/loader.c" -ldl -o loader
    run clcheck capture --out c -- sh -c "./loader $* && touch taken"
    test -e taken
}

# ocl-icd has fewer entries than newer headers.
test_a_loader_with_a_shorter_table_takes_the_layer_in() {
    is_taken_in clInitLayer -1 1
}

# Khronos's loader has more entries than older headers.
test_a_loader_with_a_longer_table_takes_the_layer_in() {
    is_taken_in clInitLayerWithProperties 1 1
}

test_the_layer_can_be_unloaded_and_loaded_again() {
    is_taken_in clInitLayerWithProperties 0 2
}
