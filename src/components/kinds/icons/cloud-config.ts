export { Cloud as icon } from 'lucide-react';
