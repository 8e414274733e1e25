services:
  fivefoot:
    build: .
    ports:
      - "8000:8000"
    environment:
      # These are optional, and are taken from your shell or a .env file.
      - FIVEFOOT_HOST_KEY
      - FIVEFOOT_PUBLIC_URL
      - FIVEFOOT_PROXY
    volumes:
      - data:/data
    restart: unless-stopped

volumes:
  data:
