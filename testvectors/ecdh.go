package testvectors

import (
	"cmp"
	"errors"
	"slices"

	"github.com/ctcrypto/ctcrypto/curves/ecdh"
	"github.com/ctcrypto/ctcrypto/internal/backend"
)

func init() { register(ecdhSets) }

func ecdhSets() []set {
	nist := []*backend.Primitive{backend.Field, backend.NISTCurves, backend.TableScan}
	montgomery := []*backend.Primitive{backend.Field, backend.Curve25519, backend.X25519, backend.TableScan}
	return []set{
		define("ecdh", ecdhRecord{}, nist...),
		define("ecdh-validity", ecdhRecord{}, nist...),
		define("x25519", x25519Record{}, montgomery...),
		define("x25519-iterated", x25519Iterated{}, backend.Field, backend.X25519),
	}
}

// ecdhCurve is a record's "curve".
type ecdhCurve string

func (c *ecdhCurve) UnmarshalText(text []byte) error {
	return oneOf(c, text, "P-224", "P-256", "P-384", "P-521")
}

func (c ecdhCurve) curve() ecdh.Curve {
	return map[ecdhCurve]ecdh.Curve{"P-224": ecdh.P224(), "P-256": ecdh.P256(), "P-384": ecdh.P384(), "P-521": ecdh.P521()}[c]
}

// agreement is embedded by the records of a key exchange. An invalid one that
// gives no shared secret must meet an error: a wrong answer is not enough.
type agreement struct {
	verdict
	Shared hexBytes `field:"shared,optional"`
}

func (a agreement) validate() error {
	if a.valid() && a.Shared == nil {
		return missing("shared")
	}
	return nil
}

// conclude judges the outcome of an exchange.
func (a agreement) conclude(shared []byte, err error) error {
	if err == nil && a.Shared != nil {
		err = expect("the shared secret", shared, a.Shared)
	}
	if a.valid() {
		return err
	}
	return a.judge(err == nil)
}

// exchange returns the shared secret, and the public half of private.
func exchange(curve ecdh.Curve, private, peer []byte) (shared, public []byte, err error) {
	key, keyErr := curve.NewPrivateKey(private)
	point := peer //ct:declassify the peer's public key
	remote, remoteErr := curve.NewPublicKey(point)
	if err := cmp.Or(keyErr, remoteErr); err != nil {
		return nil, nil, err
	}
	if again, err := ecdh.ParseCompressedPublicKey(curve, remote.BytesCompressed()); err != nil || !again.Equal(remote) {
		// No verdict on a record may hide this.
		panic(errors.Join(errors.New("compression changes the peer's key"), err))
	}
	shared, err = key.ECDH(remote)
	return shared, key.PublicKey().Bytes(), err
}

type ecdhRecord struct {
	agreement
	Curve ecdhCurve `field:"curve"`
	D     hexBytes  `field:"d"`
	X     hexBytes  `field:"x,optional"`
	Y     hexBytes  `field:"y,optional"`
	PeerX hexBytes  `field:"peer_x"`
	PeerY hexBytes  `field:"peer_y"`
}

func (r *ecdhRecord) check() error {
	shared, public, err := exchange(r.Curve.curve(), r.D, slices.Concat([]byte{4}, r.PeerX, r.PeerY))
	if err == nil && (r.X != nil || r.Y != nil) {
		err = expect("the public key", public, slices.Concat([]byte{4}, r.X, r.Y))
	}
	return r.conclude(shared, err)
}

func x25519Base() []byte { return []byte{0: 9, 31: 0} }

type x25519Record struct {
	agreement
	Private hexBytes `field:"private"`
	Peer    hexBytes `field:"peer"`
}

func (r *x25519Record) check() error {
	shared, public, err := exchange(ecdh.X25519(), r.Private, r.Peer)
	peer := r.Peer //ct:declassify the peer's public key
	// The public key is the same product by another route, the Edwards table.
	if err == nil && slices.Equal(peer, x25519Base()) {
		err = expect("the public key", public, shared)
	}
	return r.conclude(shared, err)
}

// An x25519Iterated is the test of RFC 7748, section 5.2.
type x25519Iterated struct {
	Iterations uint32   `field:"iterations"`
	Output     hexBytes `field:"output"`
}

func (r *x25519Iterated) check() error {
	if err := skipIfSlow(r.Iterations); err != nil {
		return err
	}
	k, u := x25519Base(), x25519Base()
	for range r.Iterations {
		next, _, err := exchange(ecdh.X25519(), k, u)
		if err != nil {
			return err
		}
		point := next //ct:declassify made from a test key, and later the public input
		k, u = point, k
	}
	return expect("the output", k, r.Output)
}
