FROM python:3.11-slim

WORKDIR /src
COPY . .
RUN pip install --no-cache-dir --constraint constraints.txt . \
    && useradd --system --create-home --uid 10001 fivefoot \
    && install --directory --owner fivefoot --mode 700 /data

USER fivefoot
WORKDIR /data
ENV FIVEFOOT_DATA=/data FIVEFOOT_LAN=true FIVEFOOT_ANNOUNCE_LAN=false FIVEFOOT_NO_BROWSER=true
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=30s --timeout=5s --start-period=20s \
    CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["fivefoot"]
