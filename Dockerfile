# Untested: this image has never been built. See docs/deploying.md.
FROM rust:1-bookworm AS build
WORKDIR /source
COPY . .
RUN cargo build --locked --release --package schnapps-api --bin schnapps

FROM debian:bookworm-slim
# The system's root certificates are for `sslmode=verify-full` without `sslrootcert`.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --create-home --home-dir /data schnapps
COPY --from=build /source/target/release/schnapps /usr/local/bin/schnapps
USER 10001
# The games go to /data/schnapps-data. SCHNAPPS_DATA is not set, as it conflicts with SCHNAPPS_DATABASE_URL.
WORKDIR /data
VOLUME /data
ENV SCHNAPPS_HOST=0.0.0.0
EXPOSE 8080
HEALTHCHECK --interval=30s --timeout=15s --start-period=60s CMD ["schnapps", "health"]
ENTRYPOINT ["schnapps"]
CMD ["serve"]
