package speed

import (
	stdecdh "crypto/ecdh"
	"crypto/rand"
	"io"
	"slices"

	"github.com/ctcrypto/ctcrypto/curves/ecdh"
)

func init() { register(ecdhRows) }

func ecdhRows() []Row {
	return slices.Concat(
		exchangeRows("X25519", "X25519", ecdh.X25519(), stdecdh.X25519(), "ecdhx25519"),
		exchangeRows("P-224", "P-224-ECDH", ecdh.P224(), nil, "ecdhp224"),
		exchangeRows("P-256", "P-256-ECDH", ecdh.P256(), stdecdh.P256(), "ecdhp256"),
		exchangeRows("P-384", "P-384-ECDH", ecdh.P384(), stdecdh.P384(), "ecdhp384"),
		exchangeRows("P-521", "P-521-ECDH", ecdh.P521(), stdecdh.P521(), "ecdhp521"),
	)
}

// exchangeRows time an exchange with a parsed public key, and key generation.
// std is nil for a curve that Go lacks.
func exchangeRows(curve, name string, ours ecdh.Curve, std stdecdh.Curve, openssl string) []Row {
	exchange := Row{Name: name, headline: curve == "X25519" || curve == "P-256",
		ours: exchangeSide(ours.GenerateKey), openssl: &opensslJob{args: []string{openssl}}}
	keygen := Row{Name: curve + "-keygen", ours: generateSide(ours.GenerateKey)}
	if std != nil {
		exchange.std, keygen.std = exchangeSide(std.GenerateKey), generateSide(std.GenerateKey)
	}
	return []Row{exchange, keygen}
}

type exchanger[Public any] interface {
	PublicKey() Public
	ECDH(Public) ([]byte, error)
}

func exchangeSide[Private exchanger[Public], Public any](generate func(io.Reader) (Private, error)) side {
	return func() loop {
		key, peer := must(generate(rand.Reader)), must(generate(rand.Reader)).PublicKey()
		return func(n int) {
			for range n {
				must(key.ECDH(peer))
			}
		}
	}
}

// generateSide times a generator that also derives the public key.
func generateSide[Private any](generate func(io.Reader) (Private, error)) side {
	return func() loop {
		return func(n int) {
			for range n {
				must(generate(rand.Reader))
			}
		}
	}
}
