# Run from the Actions tab, once Settings > Pages has "GitHub Actions" as its source.
name: Publish
on: workflow_dispatch
permissions: {}
concurrency: publish
jobs:
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    permissions:
      contents: write # Colab opens the notebooks from the repository, so their address is committed
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: pip install uv
      - name: Fill in the address
        run: |
          address="$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
          if [ "$(cat repository.txt)" != "$address" ]; then
            uv run course build --repository "$address"
            git -c user.name=github-actions -c user.email=github-actions@users.noreply.github.com \
              commit --all --message "Set the course's address"
            git push
          fi
      - name: Build the site
        env:
          VISIBILITY: ${{ github.event.repository.visibility }}
        # Anyone can read the site, so it gets solutions only if anyone can read them here.
        run: |
          if [ "$VISIBILITY" = public ]; then
            uv run course publish --out published --solutions
          else
            uv run course publish --out published
          fi
      - uses: actions/upload-pages-artifact@v5
        with:
          path: published/site
  deploy:
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v5
