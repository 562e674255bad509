// {{title}}
// {{url}}

const tokens = require("fs").readFileSync(0, "utf8").split(/\s+/).filter(Boolean);
let position = 0;
const next = () => tokens[position++];

function main() {
  // const n = Number(next());
  // console.log(n);
}

main();
