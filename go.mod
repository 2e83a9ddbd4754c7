module github.com/ctcrypto/ctcrypto

go 1.26.0

require (
	github.com/mmcloughlin/avo v0.6.0
	golang.org/x/arch v0.33.0
	golang.org/x/crypto v0.60.0
	golang.org/x/mod v0.43.0
	golang.org/x/sys v0.50.0
	golang.org/x/tools v0.53.0
)

require golang.org/x/sync v0.25.0 // indirect

tool github.com/ctcrypto/ctcrypto/ctlint

// The plugin imports a module that golangci-lint supplies, and that our users must not need.
ignore ./ctlint/golangci
