package testvectors

import (
	"errors"

	"github.com/ctcrypto/ctcrypto/hash/hkdf"
	"github.com/ctcrypto/ctcrypto/hash/hmac"
	"github.com/ctcrypto/ctcrypto/hash/pbkdf2"
)

func init() { register(kdfSets) }

func kdfSets() []set {
	return []set{
		define("hmac", hmacRecord{}, hashPrimitives...),
		define("hkdf", hkdfRecord{}, hashPrimitives...),
		define("pbkdf2", pbkdf2Record{}, hashPrimitives...),
	}
}

type hmacRecord struct {
	Hash string   `field:"hash"`
	Key  hexBytes `field:"key"`
	Msg  hexBytes `field:"msg"`
	Tag  hexBytes `field:"tag"` // may be truncated
}

func (r *hmacRecord) validate() error {
	if len(r.Tag) == 0 {
		return errors.New(`field "tag" is empty`)
	}
	return nil
}

func (r *hmacRecord) check() error {
	h, err := findHash(r.Hash)
	if err != nil {
		return err
	}
	mac := hmac.New(h.new, r.Key)
	for _, what := range []string{"the tag", "the tag after Reset"} {
		mac.Write(r.Msg)
		if err := expect(what, mac.Sum(nil)[:min(len(r.Tag), mac.Size())], r.Tag); err != nil {
			return err
		}
		mac.Reset()
	}
	return nil
}

type hkdfRecord struct {
	Hash   string   `field:"hash"`
	Secret hexBytes `field:"secret"`
	Salt   hexBytes `field:"salt"`
	Info   hexBytes `field:"info"`
	PRK    hexBytes `field:"prk"`
	Output hexBytes `field:"output"`
}

func (r *hkdfRecord) check() error {
	h, err := findHash(r.Hash)
	if err != nil {
		return err
	}
	prk, err := hkdf.Extract(h.new, r.Secret, r.Salt)
	if err != nil {
		return err
	}
	if err := expect("the pseudorandom key", prk, r.PRK); err != nil {
		return err
	}
	key, err := hkdf.Key(h.new, r.Secret, r.Salt, string(r.Info), len(r.Output))
	if err != nil {
		return err
	}
	return expect("the output", key, r.Output)
}

type pbkdf2Record struct {
	Hash       string   `field:"hash"`
	Password   hexBytes `field:"password"`
	Salt       hexBytes `field:"salt"`
	Iterations uint32   `field:"iterations"`
	Output     hexBytes `field:"output"`
}

func (r *pbkdf2Record) check() error {
	h, err := findHash(r.Hash)
	if err != nil {
		return err
	}
	if err := skipIfSlow(r.Iterations); err != nil {
		return err
	}
	key, err := pbkdf2.Key(h.new, string(r.Password), r.Salt, int(r.Iterations), len(r.Output))
	if err != nil {
		return err
	}
	return expect("the output", key, r.Output)
}
