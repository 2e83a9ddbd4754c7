package known

// Comparing and editing text. The source of these functions would show that they
// leak; the entries tell comparing a credential from merely reshaping it.
func init() {
	for _, pkg := range []string{"bytes.", "strings."} {
		def(pkg, "EqualFold Compare HasPrefix HasSuffix Contains Index LastIndex Count", computes(0, 1), compares(0, 1))
		def(pkg, "Clone", computes(0))
		def(pkg, "Join", computes(0, 1))
		def(pkg, "Repeat", computes(0), sized(1))
		def(pkg, "ToLower ToUpper", computes(0), varies(0))
		def(pkg, "Replace", computes(0, 2), varies(0, 3), compares(1))
		def(pkg, "ReplaceAll", computes(0, 2), varies(0), compares(1))
		def(pkg, "Fields", computes(0), varies(0))
		def(pkg, "Split SplitAfter", computes(0), varies(0), compares(1))
		def(pkg, "SplitN SplitAfterN", computes(0), varies(0, 2), compares(1))

		part := all(shares(result(0), 0), varies(0))
		def(pkg, "TrimSpace", part)
		def(pkg, "Trim TrimLeft TrimRight", part, varies(1))
		def(pkg, "TrimPrefix TrimSuffix CutPrefix CutSuffix", part, compares(1))
		def(pkg, "Cut CutLast", part, shares(result(1), 0), compares(1)) // Go 1.27 adds CutLast
	}
	def("bytes.", "Equal", computes(0, 1), compares(0, 1))
	def(on("*strings.Replacer"), "Replace", computes(0, 1), varies(0, 1))
}

// comparers holds the functions that look at no byte if one argument is empty.
var comparers = set("bytes.Equal bytes.Compare bytes.EqualFold strings.Compare strings.EqualFold")

// Buffers. Their contents include what package fmt has written to them.
func init() {
	builder := on("*strings.Builder")
	def(builder, "Write WriteString WriteByte", absorbs)
	def(builder, "WriteRune", absorbs, varies(1))
	def(builder, "String", computes(0))
	def(builder, "Grow", safe(0), sized(1))
	def(builder, "Len Cap Reset", safe(0))
	def(on("*bytes.Buffer"), "String", computes(0))
	def(on("*bytes.Buffer"), "Bytes", computes(0), shares(result(0), 0))
}

// Encodings. All go through tables or branch on their input. None changes its
// receiver, and the lengths that they return are public.
func init() {
	const hex, encoder = "encoding/hex.", "encoding/hex.encoder"
	def(hex, "NewEncoder", wraps(0), calls(0, "Write", outside), returns(encoder))
	defHidden(encoder, "(io.Writer).Write", prints(wrapped, 1), varies(1))
	defHidden(encoder, "(io.Closer).Close", safe(0))
	def(hex, "EncodeToString DecodeString Dump", computes(0), varies(0))
	def(hex, "Encode Decode", gets(pointee(0), 1), varies(1))
	def(hex, "AppendEncode AppendDecode", appends(0, 1), varies(1))
	for _, pkg := range []string{"base32", "base64"} {
		encoding := on("*encoding/" + pkg + ".Encoding")
		def(encoding, "EncodeToString DecodeString", safe(0), computes(1), varies(1))
		def(encoding, "Encode Decode", safe(0), gets(pointee(1), 2), varies(2))
		def(encoding, "AppendEncode AppendDecode", safe(0), appends(1, 2), varies(2))
		def("encoding/"+pkg+".", "NewEncoder", safe(0), wraps(1), calls(1, "Write", outside), returns(encoder))
	}
	def("encoding/", "json.Marshal xml.Marshal asn1.Marshal pem.EncodeToMemory", computes(0), varies(0))
	def("encoding/", "json.MarshalIndent xml.MarshalIndent", computes(0, 1, 2), varies(0, 1, 2))
	def("encoding/pem.", "Encode", prints(0, 1), gets(state(0), 1), varies(1))
	for _, pkg := range []string{"encoding/json.", "encoding/xml.", "encoding/gob."} {
		def(pkg, "NewEncoder", wraps(0), calls(0, "Write", outside))
		def(on("*"+pkg+"Encoder"), "Encode", prints(held(0), 1), varies(1))
	}

	def("strconv.", "Itoa Quote", computes(0), varies(0))
	def("strconv.", "FormatInt FormatUint", computes(0), varies(0, 1))
	def("net/url.", "QueryEscape PathEscape QueryUnescape PathUnescape", computes(0), varies(0))
	def(on("*net/url.URL"), "String RequestURI", computes(0), varies(0))

	// Keys are not told apart, so a parameter that is looked up is not taken for a credential.
	values := on("net/url.Values")
	def(values, "Set Add", gets(state(0), 1, 2), varies(1, 2))
	def(values, "Get Has", getsDeclared(result(0), 0), varies(1))
	def(values, "Encode", computes(0), varies(0))
}

// printers holds functions whose last two arguments are a format and its operands.
var printers = set(`fmt.Errorf fmt.Sprintf fmt.Printf fmt.Fprintf log.Printf log.Fatalf log.Panicf
	(*log.Logger).Printf (*log.Logger).Fatalf (*log.Logger).Panicf`)

// Formatting. The writer only receives text, so it may be a keyed hash.
func init() {
	def("fmt.", "Sprint Sprintln", computes(0), varies(0))
	def("fmt.", "Sprintf", computes(0, 1), varies(0, 1))
	def("fmt.", "Append Appendln", appends(0, 1), varies(1))
	def("fmt.", "Appendf", appends(0, 1, 2), varies(1, 2))
	def("fmt.", "Fprint Fprintln", prints(0, 1), gets(state(0), 1), varies(1))
	def("fmt.", "Fprintf", prints(0, 1, 2), gets(state(0), 1, 2), varies(1, 2))
	def("fmt.", "Print Println", varies(0))
	def("fmt.", "Printf Errorf", varies(0, 1))
}
