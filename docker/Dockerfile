# The dedicated server alone, with the libraries that it loads and nothing else.
#   docker build -f docker/Dockerfile -t craterfall .

ARG BASE=debian:bookworm-slim

FROM ${BASE} AS build
RUN apt-get update && apt-get install -y --no-install-recommends \
    gcc libc6-dev make cmake pkg-config libenet-dev zlib1g-dev libpng-dev libinih-dev libsodium-dev \
    libutf8proc-dev libxxhash-dev libevent-dev libjansson-dev
WORKDIR /source
COPY . .
RUN cmake -B /build -DCRATERFALL_CLIENT=OFF -DCRATERFALL_LAB=OFF \
    && cmake --build /build --target craterfall-server --parallel "$(nproc)"
# Each library brings its licence along.
RUN set -e; \
    install -D -s /build/bin/craterfall-server /image/usr/bin/craterfall-server; \
    for library in $(ldd /image/usr/bin/craterfall-server | grep -o '/[^ ]*'); do \
        install -D "$library" "/image$library"; \
        package=$(dpkg-query --search "*/${library##*/}" | sed 's/:.*//;q'); \
        install -D -m 644 "/usr/share/doc/$package/copyright" "/image/usr/share/doc/$package/copyright"; \
    done; \
    install -d -o 10001 -g 10001 -m 700 /image/data

FROM scratch
COPY --from=build /image/ /
USER 10001:10001
ENV PATH=/usr/bin CRATERFALL_DATA_DIR=/data
VOLUME /data
EXPOSE 27850/udp
HEALTHCHECK --interval=10s --timeout=4s --start-period=10s CMD ["craterfall-server", "health"]
ENTRYPOINT ["/usr/bin/craterfall-server"]
