package traces

import (
	"testing"

	"github.com/ctcrypto/ctcrypto/rsa"
)

func TestRSARecovery(t *testing.T) {
	without := func(name string, drop func(c *rsa.Components)) operation {
		return operation{name: "NewPrivateKey-" + name + "-1024", uses: wordKernels, secrets: rsaSecrets(1024), prepare: func(secret []byte) func() {
			c := components(secret)
			drop(c)
			return func() { must(rsa.NewPrivateKey(c)) }
		}}
	}
	trace(t,
		without("without-primes", func(c *rsa.Components) { c.P, c.Q, c.Qinv = nil, nil, nil }),
		without("one-prime-stale-CRT", func(c *rsa.Components) { c.P, c.Qinv = nil, c.Dp }))
}
