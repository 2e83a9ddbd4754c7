package keys

import (
	"crypto"
	"errors"
	"fmt"
	"math"

	"github.com/ctcrypto/ctcrypto/keys/internal/der"
	"github.com/ctcrypto/ctcrypto/rsa"
)

// RSASSA-PSS-params (RFC 4055, section 3.1): its tags, and its defaults besides SHA-1.
const (
	pssHashTag = der.Constructed0 + iota
	pssMaskTag
	pssSaltTag
	pssTrailerTag

	pssDefaultSalt = 20
	pssTrailer     = 1
)

const oidMGF1 der.OID = "1.2.840.113549.1.1.8"

const nistHashes = "2.16.840.1.101.3.4.2."

var pssHashes = [...]der.OID{
	crypto.SHA1: "1.3.14.3.2.26", crypto.SHA256: nistHashes + "1", crypto.SHA384: nistHashes + "2", crypto.SHA512: nistHashes + "3",
	crypto.SHA224: nistHashes + "4", crypto.SHA512_224: nistHashes + "5", crypto.SHA512_256: nistHashes + "6",
	crypto.SHA3_224: nistHashes + "7", crypto.SHA3_256: nistHashes + "8", crypto.SHA3_384: nistHashes + "9", crypto.SHA3_512: nistHashes + "10",
}

var errPSSOnlyToStd = errors.New("keys: the key is restricted to PSS, and crypto/rsa's types would lose that: use it with this module's rsa package, or with Signer")

// readPSSParameters reads what follows the RSASSA-PSS identifier.
func readPSSParameters(r *der.Reader) (*rsa.PSSRestriction, error) {
	if r.Peek() == 0 {
		return new(rsa.PSSRestriction), nil
	}
	encoded := r.Read(der.Sequence) //ct:declassify the parameters are part of the public key
	if err := r.Err(); err != nil {
		return nil, malformedDER("RSA-PSS parameters", err)
	}
	return parsePSSParameters(encoded)
}

//ct:public encoded, return
func parsePSSParameters(encoded []byte) (*rsa.PSSRestriction, error) {
	fields := der.NewReader(encoded)
	hash, mask, maskHash := pssHashes[crypto.SHA1], oidMGF1, pssHashes[crypto.SHA1]
	if fields.Peek() == pssHashTag {
		hash = readPSSHash(fields.Enter(pssHashTag))
	}
	if fields.Peek() == pssMaskTag {
		function := fields.Enter(pssMaskTag).Only(der.Sequence)
		if mask = function.OID(); mask == oidMGF1 {
			maskHash = readPSSHash(function)
		}
	}
	salt, trailer := readTaggedInt(fields, pssSaltTag, pssDefaultSalt), readTaggedInt(fields, pssTrailerTag, pssTrailer)
	if err := fields.End(); err != nil {
		return nil, malformedDER("RSA-PSS parameters", err)
	}
	restriction := &rsa.PSSRestriction{Hash: pssHash(hash), MGFHash: pssHash(maskHash), MinSaltLength: int(min(salt, math.MaxInt32))}
	switch {
	case restriction.Hash == 0:
		return nil, errUnsupportedKey("RSA-PSS hash " + oidName(hash))
	case mask != oidMGF1:
		return nil, errUnsupportedKey("RSA-PSS mask function " + oidName(mask))
	case restriction.MGFHash == 0:
		return nil, errUnsupportedKey("RSA-PSS mask hash " + oidName(maskHash))
	case trailer != pssTrailer:
		return nil, fmt.Errorf("keys: malformed RSA-PSS parameters: the trailer field is %d, not 1", trailer)
	}
	return restriction, nil
}

// readPSSHash reads all of r as a hash's AlgorithmIdentifier.
func readPSSHash(r *der.Reader) der.OID {
	fields := r.Only(der.Sequence)
	id := fields.OID()
	fields.OptionalNull()
	fields.End()
	return id
}

func readTaggedInt(r *der.Reader, tag der.Tag, absent int64) int64 {
	if r.Peek() != tag {
		return absent
	}
	field := r.Enter(tag)
	value := field.PublicInt()
	field.End()
	return value
}

// pssHash returns the hash with an identifier, or 0.
func pssHash(id der.OID) crypto.Hash {
	for hash, known := range pssHashes {
		if known == id {
			return crypto.Hash(hash)
		}
	}
	return 0
}

// pssAlgorithmValue returns a restricted key's AlgorithmIdentifier. DER leaves
// defaults out.
func pssAlgorithmValue(r *rsa.PSSRestriction) der.Value {
	if r.Hash == 0 {
		return der.Nest(der.Sequence, oidRSAPSS.Value())
	}
	var fields []der.Value
	if r.Hash != crypto.SHA1 {
		fields = append(fields, der.Nest(pssHashTag, pssHashValue(r.Hash)))
	}
	if r.MGFHash != crypto.SHA1 {
		fields = append(fields, der.Nest(pssMaskTag, der.Nest(der.Sequence, oidMGF1.Value(), pssHashValue(r.MGFHash))))
	}
	if r.MinSaltLength != pssDefaultSalt {
		fields = append(fields, der.Nest(pssSaltTag, smallIntValue(r.MinSaltLength)))
	}
	return der.Nest(der.Sequence, oidRSAPSS.Value(), der.Nest(der.Sequence, fields...))
}

func pssHashValue(hash crypto.Hash) der.Value {
	return der.Nest(der.Sequence, pssHashes[hash].Value(), der.Nest(der.Null))
}
