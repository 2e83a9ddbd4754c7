package speed

import (
	stded25519 "crypto/ed25519"
	"io"

	"github.com/ctcrypto/ctcrypto/curves/ed25519"
)

func init() { register(ed25519Rows) }

func ed25519Rows() []Row {
	ours := ed25519SidesOf(ed25519.GenerateKey, ed25519.Sign, ed25519.Verify)
	std := ed25519SidesOf(stded25519.GenerateKey, stded25519.Sign, stded25519.Verify)
	precomputed := ed25519SidesOf(func(random io.Reader) (*ed25519.PublicKey, *ed25519.PrivateKey, error) {
		public, key, err := ed25519.GenerateKey(random)
		return public.Precompute(), key, err
	}, ed25519.Sign, ed25519.Verify)
	precompute := func() loop { return precomputing(ed25519.NewKeyFromSeed(filler(32)).PublicKey().Precompute) }
	openssl := func(phase int) *opensslJob { return &opensslJob{args: []string{"ed25519"}, phase: phase} }
	return []Row{
		{Name: "Ed25519-sign", headline: true, ours: ours.sign, std: std.sign, openssl: openssl(0)},
		{Name: "Ed25519-verify", headline: true, ours: ours.verify, std: std.verify, openssl: openssl(1)},
		{Name: "Ed25519-verify-precomputed", ours: precomputed.verify, std: std.verify},
		{Name: "Ed25519-precompute", ours: precompute},
		{Name: "Ed25519-keygen", ours: ours.keygen, std: std.keygen},
	}
}

type ed25519Sides struct{ sign, verify, keygen side }

func ed25519SidesOf[Public, Private any](
	generate func(io.Reader) (Public, Private, error),
	sign func(Private, []byte) []byte,
	verify func(Public, []byte, []byte) bool,
) ed25519Sides {
	private := func(random io.Reader) (Private, error) {
		_, key, err := generate(random)
		return key, err
	}
	return ed25519Sides{
		keygen: generateSide(private),
		sign: func() loop {
			key, message := must(private(nil)), filler(32)
			return func(n int) {
				for range n {
					sign(key, message)
				}
			}
		},
		verify: func() loop {
			public, key, err := generate(nil)
			message := filler(32)
			sig := sign(must(key, err), message)
			return func(n int) {
				for range n {
					if !verify(public, message, sig) {
						panic("speed: a genuine Ed25519 signature was rejected")
					}
				}
			}
		},
	}
}
