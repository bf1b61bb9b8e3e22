declare module '*.json?whole' {
  const strings: object;
  export default strings;
}
