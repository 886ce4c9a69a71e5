FROM python:3.11-slim AS build
RUN python -m venv /opt/issue-medic
ENV PATH=/opt/issue-medic/bin:$PATH
WORKDIR /src
# On their own, so that a change to the code does not install them again.
COPY requirements.txt ./
RUN pip install --no-cache-dir --requirement requirements.txt
COPY . ./
RUN pip install --no-cache-dir --no-deps .

FROM python:3.11-slim
RUN useradd --no-log-init --uid 10001 --user-group --home-dir /data medic \
    && install --directory --owner 10001 --group 10001 --mode 700 /data
COPY --from=build /opt/issue-medic /opt/issue-medic
ENV PATH=/opt/issue-medic/bin:$PATH PORT=8000
# A number, which Kubernetes can tell from root.
USER 10001:10001
# The default database is a file in the working directory.
WORKDIR /data
VOLUME /data
EXPOSE 8000
# http.client, because urllib would send this through a proxy that the environment names.
HEALTHCHECK --interval=30s --timeout=10s --start-period=120s \
    CMD ["python", "-c", "import http.client, os, sys; c = http.client.HTTPConnection('127.0.0.1', int(os.environ['PORT'])); c.request('GET', '/healthz'); sys.exit(c.getresponse().status != 200)"]
ENTRYPOINT ["issue-medic"]
CMD ["serve"]
