# Installs what the checks need, unless it is there already. Sourced by `run`.

tools=${XDG_CACHE_HOME:-$HOME/.cache}/litenc
PATH=$PATH:$tools/bin

install_debian() {
    for package in "$@"; do
        if [[ $(dpkg-query -W -f='${Status}' "$package" 2> /dev/null) != "install ok installed" ]]; then
            apt-get update -qq
            DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@"
            return
        fi
    done
}

# A release of Rust from conda-forge, with the standard library for any further targets.
install_rust() {
    local version=$1 prefix=$tools/rust-$1 packages=("rust=$1")
    for target in "${@:2}"; do
        packages+=("rust-std-$target=$version")
    done
    if [[ $(cat "$prefix/installed" 2> /dev/null) != "${packages[*]}" ]]; then
        rm -rf "$prefix"
        micromamba create -y -q -p "$prefix" -c conda-forge "${packages[@]}"
        echo "${packages[*]}" > "$prefix/installed"
    fi
}

# Runs that release's cargo, in a target folder of its own.
cargo_of() {
    PATH=$tools/rust-$1/bin:$PATH CARGO_TARGET_DIR=target/rust-$1 CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER=cc \
        "$tools/rust-$1/bin/cargo" "${@:2}"
}

install_cargo_fuzz() {
    install_debian g++
    [[ -x $tools/bin/cargo-fuzz ]] || cargo install --quiet --locked --root "$tools" --version "^0.13" cargo-fuzz
}
