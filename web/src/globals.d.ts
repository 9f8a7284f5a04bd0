/** Every imported style sheet, as text. The build defines it. */
declare const STYLES: string;

declare module "*.css";

declare module "*.woff2" {
  const base64: string;
  export default base64;
}
