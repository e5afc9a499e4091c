// CommonJS, for a load that is synchronous, put off until it is needed, and still visible to a bundler.
// Few strings need the Unicode tables in this package, and reading them would slow every start.
exports.loadIdna = () => require("idn-hostname");
