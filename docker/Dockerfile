# Build from the project's root: docker build -f docker/Dockerfile -t riposte .

FROM debian:12-slim AS build
WORKDIR /src
COPY tools/packages/build.txt tools/packages/
RUN apt-get update && xargs apt-get install -y --no-install-recommends <tools/packages/build.txt
COPY . .
RUN ./dev build && strip build/riposte && docker/runtime-packages.sh build/riposte >runtime.txt

FROM debian:12-slim
COPY --from=build /src/runtime.txt /tmp/
RUN apt-get update \
    && xargs apt-get install -y --no-install-recommends ca-certificates curl tzdata </tmp/runtime.txt \
    && rm -rf /var/lib/apt/lists/* /tmp/runtime.txt \
    && useradd --uid 10001 --no-create-home --shell /usr/sbin/nologin riposte \
    && install -d -o riposte -g riposte /data
COPY --from=build /src/build/riposte /usr/local/bin/
COPY examples /usr/share/riposte/examples

USER 10001
WORKDIR /data
VOLUME /data
ENV RIPOSTE_HOST=0.0.0.0 RIPOSTE_PORT=8080 RIPOSTE_DB=/data/riposte.db
EXPOSE 8080
# A link to a container named riposte sets the variable to tcp://..., which the service passes over too.
HEALTHCHECK --interval=10s --timeout=3s CMD port=${RIPOSTE_PORT##tcp://*}; \
    curl -fsS --noproxy '*' "http://127.0.0.1:${port:-8080}/readyz" || exit 1
ENTRYPOINT ["riposte"]
CMD ["serve"]
