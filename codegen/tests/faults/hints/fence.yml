```yaml
doc: Copied from a page.
```
