# docs/deployment.md describes the image.
ARG BASE=debian:bookworm-slim

FROM ${BASE} AS build
RUN apt-get update -qq && \
    apt-get install -qq --no-install-recommends ca-certificates python3-venv >/dev/null
ARG PAIRINGD_CACHE=/var/cache/pairingd
WORKDIR /build/pairingd
# The toolchain has a layer of its own, which outlives changes to the source.
COPY tools/toolchain.sh tools/bazel.lock tools/toolchain.lock tools/provision.py \
    tools/keep_licences.py tools/
RUN tools/toolchain.sh bazel && tools/toolchain.sh
COPY . .
RUN ./bazelw --batch build //:dist && deploy/container/rootfs.sh bazel-bin/pairingd.tar.gz /rootfs

FROM scratch
COPY --from=build /rootfs /
# The defaults are in a flag file, so that both variables and arguments override them.
ENV PATH=/opt/pairingd/bin PAIRINGD_FLAGFILE=/etc/pairingd.flags
# For pairingctl. There is no folder for the default socket, and the container ends with its server.
ENV PAIRINGD_SERVER=127.0.0.1:50051
USER 65532:65532
EXPOSE 50051 50052 9464
HEALTHCHECK --interval=10s --timeout=5s --start-period=10s \
    CMD ["pairingctl", "health", "--server", "127.0.0.1:50052", "--timeout", "3s"]
ENTRYPOINT ["pairingd"]
