release: tellonce migrate
web: tellonce serve --role intake
worker: env PORT=0 tellonce serve --role worker
