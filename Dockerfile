# Untested: no container engine has built this file. Its npm commands are those that .ci/try-package runs.

FROM node:24 AS build
WORKDIR /source
COPY . .
RUN npm ci --include=dev && npm pack --pack-destination /tmp
WORKDIR /opt/askloom
RUN echo '{ "private": true, "allowScripts": { "sqlite3": true } }' >package.json && npm install /tmp/askloom-*.tgz

FROM node:24-slim
COPY --from=build /opt/askloom /opt/askloom
RUN install -d -m 700 -o node -g node /data
ENV ASKLOOM_DATA=/data MALLOC_ARENA_MAX=2 PATH=/opt/askloom/node_modules/.bin:$PATH
USER node
VOLUME /data
EXPOSE 9080
HEALTHCHECK CMD node -e "fetch('http://127.0.0.1:9080/healthz').then((reply) => process.exit(reply.ok ? 0 : 1))"
ENTRYPOINT ["askloom"]
CMD ["start", "--host", "0.0.0.0"]
