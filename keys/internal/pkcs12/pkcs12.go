// Package pkcs12 takes the keys and certificates out of a PKCS #12 file (RFC 7292).
// The file's layout leaks, inside its encrypted parts too, and so does whether
// the passphrase is right.
//
//ct:strict
package pkcs12

import (
	"errors"

	"github.com/ctcrypto/ctcrypto/keys/internal/der"
	"github.com/ctcrypto/ctcrypto/keys/internal/pbe"
)

// The limits of a file. What an encrypted part hides is counted once that is
// open, before any work on it.
const (
	maxIterations = 20_000_000 // of the MAC and all encrypted parts together
	maxBags       = 1000       // and as many safes, which hold them
	maxKeys       = 4
	maxDepth      = 8 // of bags in bags
)

// RFC 2315, section 14, and RFC 7292, appendix D.
const (
	oidData          der.OID = "1.2.840.113549.1.7.1"
	oidSignedData    der.OID = "1.2.840.113549.1.7.2"
	oidEncryptedData der.OID = "1.2.840.113549.1.7.6"
	oidKeyBag        der.OID = "1.2.840.113549.1.12.10.1.1"
	oidShroudedBag   der.OID = "1.2.840.113549.1.12.10.1.2"
	oidCertBag       der.OID = "1.2.840.113549.1.12.10.1.3"
	oidContentsBag   der.OID = "1.2.840.113549.1.12.10.1.6"
	oidX509          der.OID = "1.2.840.113549.1.9.22.1"
)

// A File is what [Open] found. Nothing in it has been checked to be what its bag says.
type File struct {
	Keys         [][]byte     // in PKCS #8
	Certificates [][]byte     // in the file's order
	Skipped      *pbe.Refusal // why a safe was left unopened, if one was

	copies      [][]byte // all that Wipe clears
	sealedSafes []sealed
	sealedKeys  []sealed
	bags        int
	iterations  int64
}

type sealed struct {
	scheme     *pbe.Scheme
	ciphertext []byte
}

// Open reads the fields of a PFX and checks its MAC, if it has one. The error
// may be [pbe.ErrPassphrase] or a *[pbe.Refusal].
func Open(pfx *der.Reader, passphrase []byte) (*File, error) {
	f := new(File)
	if err := f.open(pfx, passphrase); err != nil {
		f.Wipe()
		return nil, err
	}
	return f, nil
}

// Wipe erases the keys and the certificates.
func (f *File) Wipe() {
	for _, b := range f.copies {
		clear(b)
	}
}

func (f *File) hold(b []byte) []byte {
	f.copies = append(f.copies, b)
	return b
}

func (f *File) open(pfx *der.Reader, passphrase []byte) (err error) {
	version, authSafe := pfx.Version(), pfx.Enter(der.Sequence)
	switch id := authSafe.OID(); {
	case pfx.Err() != nil:
		return pfx.Err()
	case version != 3:
		return errors.New("its version is unknown")
	case id == oidSignedData:
		return &pbe.Refusal{Reason: "a signature in place of a MAC"}
	case id != oidData:
		return errors.New("its contents are of an unknown type")
	}
	safes := f.readData(authSafe)
	var mac *pbe.MAC
	if pfx.Peek() == der.Sequence {
		if mac, err = pbe.ReadMAC(pfx.Enter(der.Sequence)); err != nil {
			return err
		}
		if err := f.spend(mac.Iterations()); err != nil {
			return err
		}
	}
	if err := pfx.End(); err != nil {
		return err
	}
	if err := f.readSafes(der.NewReader(safes).Only(der.Sequence)); err != nil {
		return err
	}

	// All that can be read without the passphrase is within the limits.
	if mac != nil {
		if err := mac.Verify(safes, passphrase); err != nil {
			return err
		}
	}
	for _, safe := range f.sealedSafes {
		bags, err := safe.scheme.Decrypt(safe.ciphertext, passphrase)
		if err != nil {
			return err
		}
		if err := f.readBags(der.NewReader(f.hold(bags)).Enter(der.Sequence)); err != nil {
			return err
		}
	}
	for _, shrouded := range f.sealedKeys {
		key, err := shrouded.scheme.Decrypt(shrouded.ciphertext, passphrase)
		if err != nil {
			return err
		}
		f.Keys = append(f.Keys, f.hold(key))
	}
	return nil
}

// readData reads an OCTET STRING under an explicit [0], which is r's last field.
func (f *File) readData(r *der.Reader) []byte {
	r = r.Only(der.Constructed0)
	data := f.hold(r.Octets(der.OctetString))
	r.End()
	return data
}

// readSafes reads the elements of an AuthenticatedSafe (section 4.1).
func (f *File) readSafes(r *der.Reader) (err error) {
	for count := 0; err == nil && r.Peek() != 0; count++ {
		if count == maxBags {
			return &pbe.Refusal{Reason: "more safes than the limit of 1000", OverLimit: true}
		}
		switch info := r.Enter(der.Sequence); info.OID() {
		case oidData:
			if bags := f.readData(info); r.Err() == nil {
				err = f.readBags(der.NewReader(bags).Only(der.Sequence))
			}
		case oidEncryptedData:
			err = f.readEncryptedData(info.Only(der.Constructed0).Only(der.Sequence))
		default:
			f.Skipped = &pbe.Refusal{Reason: "encryption to a public key"}
		}
	}
	if err != nil {
		return err
	}
	return r.End()
}

// readEncryptedData reads the fields of RFC 2315, section 13.
func (f *File) readEncryptedData(r *der.Reader) error {
	r.Version()
	info := r.Enter(der.Sequence)
	info.OID()
	safe, err := f.readSealed(info, der.Primitive0)
	if refusal, refused := err.(*pbe.Refusal); refused && !refusal.OverLimit {
		f.Skipped = refusal // often RC2, around the certificates alone
		return nil
	}
	f.sealedSafes = append(f.sealedSafes, safe)
	return err
}

// readSealed reads an algorithm and a ciphertext, and counts the work to open it.
func (f *File) readSealed(r *der.Reader, tag der.Tag) (sealed, error) {
	scheme, err := pbe.ReadScheme(r.Enter(der.Sequence))
	if err != nil {
		return sealed{}, err
	}
	ciphertext := r.Octets(tag)
	if err := r.End(); err != nil {
		return sealed{}, err
	}
	if err := f.spend(scheme.Iterations()); err != nil {
		return sealed{}, err
	}
	return sealed{scheme, ciphertext}, scheme.Check(ciphertext)
}

func (f *File) spend(iterations int64) error {
	if f.iterations += iterations; f.iterations > maxIterations {
		return &pbe.Refusal{Reason: "more iterations in all than the limit of 20 million", Convertible: true, OverLimit: true}
	}
	return nil
}

// readBags reads the elements of a SafeContents (section 4.2). It passes over
// attributes, and bags of other kinds.
func (f *File) readBags(r *der.Reader) error {
	for open := []*der.Reader{r}; len(open) > 0; {
		list := open[len(open)-1]
		if list.Peek() == 0 {
			list.End()
			open = open[:len(open)-1]
			continue
		}
		bag := list.Enter(der.Sequence)
		id, value := bag.OID(), bag.Enter(der.Constructed0)
		bag.Skip(der.Set)
		bag.End()
		switch id {
		case oidKeyBag:
			f.Keys = append(f.Keys, value.Whole(der.Sequence))
			value.End()
		case oidShroudedBag:
			key, err := f.readSealed(value.Only(der.Sequence), der.OctetString)
			if err != nil {
				return err
			}
			f.sealedKeys = append(f.sealedKeys, key)
		case oidCertBag:
			if cert := value.Only(der.Sequence); cert.OID() == oidX509 {
				f.Certificates = append(f.Certificates, f.readData(cert))
			}
		case oidContentsBag:
			open = append(open, value.Only(der.Sequence))
		}
		switch f.bags++; {
		case f.bags > maxBags:
			return &pbe.Refusal{Reason: "more bags than the limit of 1000", OverLimit: true}
		case len(f.Keys)+len(f.sealedKeys) > maxKeys:
			return &pbe.Refusal{Reason: "more private keys than the limit of 4", OverLimit: true}
		case len(open) > maxDepth:
			return &pbe.Refusal{Reason: "bags nested over the limit of 8 deep", OverLimit: true}
		}
	}
	return r.Err()
}
