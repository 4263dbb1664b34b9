# MLIR comes prebuilt from Debian, and bufsmith measures its coverage itself, so
# only the small fuzz target needs the builder's compiler and flags.
FROM mambaorg/micromamba:debian12-slim AS bufsmith
USER root
COPY . /bufsmith
RUN /bufsmith/scripts/install-toolchain /opt/toolchain
ENV PATH=/opt/toolchain/bin:$PATH
RUN /bufsmith/scripts/run --version && apt-get install --yes patchelf && \
    /bufsmith/.clusterfuzzlite/bundle.sh /server

FROM gcr.io/oss-fuzz-base/base-builder
COPY --from=bufsmith /server /server
ENV BUFSMITH_SERVER=/server
COPY . $SRC/bufsmith
WORKDIR $SRC/bufsmith
COPY .clusterfuzzlite/build.sh $SRC/
